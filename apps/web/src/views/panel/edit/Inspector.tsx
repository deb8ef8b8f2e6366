import { ArrowLeft, Trash2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { deleteSelection } from '../../../actions/tools/toolbox.ts';
import { select, useDocument } from '../../../state/document.ts';
import { IconButton } from '../../ui/buttons.tsx';

interface InspectorProps {
  title: string;
  actions?: ReactNode;
  deletable?: boolean;
  children: ReactNode;
}

export function Inspector({ title, actions, deletable = true, children }: InspectorProps) {
  // What is half typed belongs to one item. The buttons above it keep the focus.
  const serial = useDocument(({ selection }) => selection?.serial);
  return (
    <section className="section" aria-label={title}>
      <div className="section-title inspector-title">
        <IconButton icon={ArrowLeft} label="Back" keys="Escape" onClick={() => select(undefined)} />
        <h2>{title}</h2>
        {actions}
        {deletable && (
          <IconButton icon={Trash2} label="Delete" keys="Delete" onClick={deleteSelection} />
        )}
      </div>
      <Fragment key={serial}>{children}</Fragment>
    </section>
  );
}
