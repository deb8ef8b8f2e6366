import { SwitchField, TextField } from '../../ui/fields.tsx';

/** An option that is not named here goes by its own name. */
const LABELS: Record<string, string> = {
  headless: 'No window',
  phone: 'A phone’s screen',
  attach: 'Join a running browser',
  network: 'Phones on this network',
  link: 'Network conditions',
  every: 'Every fix, however late',
  'keep-speed': 'True speed when played fast',
  wifi: 'WiFi scans',
  bars: 'Signal bars',
  motion: 'Motion sensors',
  app: 'Radios, inside the app',
  'always-online': 'Upload even when offline',
};

interface OptionsProps {
  /** As they are written: `link`, `wait=SECONDS`. */
  usages: string[];
  chosen: Record<string, string>;
  onChange(chosen: Record<string, string>): void;
}

export function Options({ usages, chosen, onChange }: OptionsProps) {
  function set(name: string, value: string | undefined): string | void {
    if (/[+:]/.test(value ?? '')) return 'It cannot hold + or :';
    const others = Object.fromEntries(Object.entries(chosen).filter(([key]) => key !== name));
    onChange(value === undefined ? others : { ...others, [name]: value });
  }
  return (
    <details className="options">
      <summary>
        Options{' '}
        <code>
          {Object.keys(chosen)
            .map((name) => `+${name}`)
            .join(' ')}
        </code>
      </summary>
      {usages.map((usage) => {
        const [name = '', placeholder] = usage.split('=');
        return placeholder ? (
          <TextField
            key={name}
            label={`+${name}`}
            placeholder={placeholder.toLowerCase()}
            value={chosen[name] ?? ''}
            onCommit={(text) => set(name, text || undefined)}
          />
        ) : (
          <SwitchField
            key={name}
            label={`${LABELS[name] ?? ''} +${name}`}
            value={name in chosen}
            onChange={(on) => set(name, on ? '' : undefined)}
          />
        );
      })}
    </details>
  );
}
