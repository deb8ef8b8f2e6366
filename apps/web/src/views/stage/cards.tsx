import { CircleAlert, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/buttons.tsx';

export function Problem({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="card banner" data-tone="error" role="alert">
      <CircleAlert />
      <p>{text}</p>
      {children}
    </div>
  );
}

/** It shows only once the wait has lasted a moment. */
export function Waiting({ text, onCancel }: { text: string; onCancel?(this: void): void }) {
  return (
    <div className="card banner waiting">
      <LoaderCircle className="spinning" />
      <output>{text}</output>
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}
