import type { TabStatus } from '@wayfield/protocol';
import { Copy } from 'lucide-react';
import { copyText } from '../../../actions/files/export.ts';
import { reporting } from '../../../state/notices.ts';
import { Button } from '../../ui/buttons.tsx';

const fixes = (count: number) => `${count.toLocaleString('en')} ${count === 1 ? 'fix' : 'fixes'}`;

/** The pages that hold a target's tag, and how to add one. */
export function Tabs({ tag, tabs }: { tag: string; tabs: TabStatus[] }) {
  return (
    <>
      {tabs.length > 0 && (
        <ul className="tabs-taken" aria-label="Connected tabs">
          {tabs.map(({ page, isFrame, browser, taken }, index) => (
            <li key={index}>
              <span className="clipped tab-page" title={page}>
                <bdi>{page.replace(/^https?:\/\/|\/$/g, '')}</bdi>
              </span>
              <span className="row-value">{fixes(taken)} taken</span>
              <small className="muted">{isFrame ? `A frame in ${browser}` : browser}</small>
            </li>
          ))}
        </ul>
      )}
      <details className="options" open={tabs.length === 0}>
        <summary>Add a page</summary>
        <div className="offer">
          <p>
            Put this first in its <code>{'<head>'}</code>, or use <code>wayfield/vite</code>.
          </p>
          <code className="script-tag">{tag}</code>
          <Button icon={Copy} onClick={reporting(() => copyText(tag))}>
            Copy the tag
          </Button>
        </div>
      </details>
    </>
  );
}
