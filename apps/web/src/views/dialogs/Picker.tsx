import { Command } from 'cmdk';
import { type LucideIcon, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { showDialog } from '../../state/view.ts';
import { Dialog } from '../ui/Dialog.tsx';

const close = () => showDialog(undefined);

interface PickerProps {
  title: string;
  placeholder: string;
  empty: string;
  /** Given if the caller does the filtering. */
  onQuery?(query: string): void;
  children: ReactNode;
}

/** A dialog in which one types, and picks from a list. */
export function Picker({ title, placeholder, empty, onQuery, children }: PickerProps) {
  return (
    <Dialog title={title} size="bare" onClose={close}>
      <Command label={title} shouldFilter={!onQuery} loop>
        <div className="picker-query">
          <Search />
          <Command.Input placeholder={placeholder} onValueChange={onQuery} />
        </div>
        <Command.List>{children}</Command.List>
        <Command.Empty>{empty}</Command.Empty>
      </Command>
    </Dialog>
  );
}

interface PickProps {
  icon: LucideIcon;
  label: string;
  note: string;
  /** Tells apart those that read the same. */
  value?: string;
  /** Picking it brings more to pick from. */
  staysOpen?: boolean;
  onPick(): void;
}

export function Pick(props: PickProps) {
  const { value = `${props.label} ${props.note}` } = props;
  function pick() {
    if (!props.staysOpen) close();
    props.onPick();
  }
  return (
    <Command.Item className="menu-item" value={value} onSelect={pick}>
      <props.icon />
      <span className="clipped">{props.label}</span>
      <small>{props.note}</small>
    </Command.Item>
  );
}
