import { stemOf } from '@wayfield/trace-format';
import {
  ChevronDown,
  Copy,
  Earth,
  FilePlus2,
  FolderOpen,
  Keyboard,
  Moon,
  Sun,
  Upload,
} from 'lucide-react';
import { Toolbar } from 'radix-ui';
import { useRef } from 'react';
import { saveCopy } from '../../actions/files/export.ts';
import { newScenario, likeliestWorld } from '../../actions/files/open.ts';
import { openNewWorld } from '../../actions/new-world.ts';
import { useDocument } from '../../state/document.ts';
import { reporting } from '../../state/notices.ts';
import { usePreferences } from '../../state/preferences.ts';
import { showDialog } from '../../state/view.ts';
import { importFiles } from '../input/DropZone.tsx';
import logo from '../ui/logo.svg';
import { Menu, MenuItem, MenuRule } from '../ui/menus.tsx';

const STATUS_LABELS = {
  unwritten: 'Saves on your first edit',
  saved: 'Saved',
  saving: 'Saving…',
  offline: 'Kept in this browser',
  conflict: 'Changed on disk',
  failed: 'Not saved',
};

function Title() {
  const name = useDocument(({ scenario, path }) => scenario.name ?? stemOf(path));
  const isRecording = useDocument(({ recording }) => Boolean(recording));
  const { kind } = useDocument(({ saveStatus }) => saveStatus);
  return (
    <span className="file-title">
      <strong>{name || 'Wayfield'}</strong>
      <small data-status={kind}>{name && (isRecording ? 'Recording' : STATUS_LABELS[kind])}</small>
    </span>
  );
}

export function FileMenu() {
  const picker = useRef<HTMLInputElement>(null);
  const isDark = usePreferences(({ theme }) => theme === 'dark');
  const isRecording = useDocument(({ recording }) => Boolean(recording));
  const trigger = (
    <Toolbar.Button className="file-button">
      <img src={logo} alt="File:" width={28} height={28} />
      <Title />
      <ChevronDown />
    </Toolbar.Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={FilePlus2} onSelect={reporting(() => newScenario(likeliestWorld()))}>
          New scenario
        </MenuItem>
        <MenuItem icon={Earth} onSelect={openNewWorld}>
          New world…
        </MenuItem>
        <MenuItem icon={FolderOpen} keys="$mod+o" onSelect={() => showDialog('open')}>
          Open…
        </MenuItem>
        <MenuItem icon={Upload} onSelect={() => picker.current?.click()}>
          Import a file…
        </MenuItem>
        <MenuItem icon={Copy} disabled={isRecording} onSelect={reporting(saveCopy)}>
          Save a copy
        </MenuItem>
        <MenuRule />
        <MenuItem
          icon={isDark ? Sun : Moon}
          onSelect={() => usePreferences.setState({ theme: isDark ? 'light' : 'dark' })}
        >
          {isDark ? 'Light theme' : 'Dark theme'}
        </MenuItem>
        <MenuItem icon={Keyboard} keys="?" onSelect={() => showDialog('shortcuts')}>
          Keyboard shortcuts
        </MenuItem>
      </Menu>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void importFiles(target.files);
          target.value = '';
        }}
      />
    </>
  );
}
