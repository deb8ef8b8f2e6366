import { Tabs } from 'radix-ui';
import { useEffect } from 'react';
import { openTargets } from '../../derived/targets.ts';
import { useDocument } from '../../state/document.ts';
import { useDerived } from '../../state/track.ts';
import { type PanelTab, useView } from '../../state/view.ts';
import { EditTab } from './edit/EditTab.tsx';
import { SignalsTab } from './signals/SignalsTab.tsx';
import { TargetsTab } from './targets/TargetsTab.tsx';

const TABS = [
  { tab: 'edit', label: 'Scenario', Content: EditTab },
  { tab: 'signals', label: 'Signals', Content: SignalsTab },
  { tab: 'targets', label: 'Targets', Content: TargetsTab },
] as const;

const showTab = (tab: string) => useView.setState({ tab: tab as PanelTab });

/** Shows from every tab whether the position arrives. */
function DeliveryLight() {
  const state = useDerived(() => {
    const states = openTargets().map((target) => target.state);
    return states.find((each) => each !== 'delivering') ?? states[0];
  });
  return state && <span className="light" data-state={state} />;
}

export function Panel() {
  const active = useView(({ tab }) => tab);
  const serial = useDocument(({ selection }) => selection?.serial);
  useEffect(() => {
    if (serial !== undefined) showTab('edit');
  }, [serial]);
  return (
    <Tabs.Root asChild value={active} onValueChange={showTab}>
      <aside className="card panel" aria-label="Details">
        <Tabs.List className="tabs">
          {TABS.map(({ tab, label }) => (
            <Tabs.Trigger key={tab} value={tab}>
              {label}
              {tab === 'targets' && <DeliveryLight />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {TABS.map(({ tab, Content }) => (
          <Tabs.Content key={tab} value={tab} className="panel-body">
            <Content />
          </Tabs.Content>
        ))}
      </aside>
    </Tabs.Root>
  );
}
