import { parseNumber } from '@wayfield/trace-format';
import type { LucideIcon } from 'lucide-react';
import { RadioGroup, Switch } from 'radix-ui';
import { type ReactNode, useId, useState } from 'react';
import type { ZodType } from 'zod';
import { adviceOn } from '../../model/field-errors.ts';
import { capitalised } from '../../model/format.ts';

interface TextProps {
  label: string;
  value: string;
  unit?: string;
  placeholder?: string;
  /** Gives the reason if the text cannot be used. */
  onCommit(text: string): string | void;
  /** What was typed has been taken back. */
  onRevert?(this: void): void;
}

/** Commits on Enter or on leaving, so that typing is one undo step. Escape takes it back. */
export function TextField({ label, value, unit, placeholder, onCommit, onRevert }: TextProps) {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; of: string; problem?: string }>();
  const shown = draft?.of === value ? draft : undefined;
  // Left in place, it would come back with an undo.
  if (draft && !shown) setDraft(undefined);
  function revert() {
    setDraft(undefined);
    onRevert?.();
  }
  function commit() {
    if (!shown) return;
    if (shown.text === value) return revert();
    const problem = onCommit(shown.text.trim());
    setDraft(problem ? { ...shown, problem } : undefined);
  }
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <span className="input">
        <input
          id={id}
          value={shown?.text ?? value}
          placeholder={placeholder}
          autoComplete="off"
          spellCheck={false}
          aria-invalid={Boolean(shown?.problem)}
          onChange={({ target }) => setDraft({ text: target.value, of: value })}
          onBlur={commit}
          onKeyDown={(event) => {
            const { key, ctrlKey, metaKey } = event;
            if (key === 'Enter' || ((ctrlKey || metaKey) && key.toLowerCase() === 's')) commit();
            if (key === 'Escape') revert();
          }}
        />
        {unit}
      </span>
      {shown?.problem && <p role="alert">{shown.problem}</p>}
    </div>
  );
}

/** Why `value` does not fit the schema, if it does not. */
export function problemWith(schema: ZodType, value: unknown): string | undefined {
  return schema.safeParse(value).error?.issues.map(adviceOn)[0];
}

interface NumberProps extends Omit<TextProps, 'value' | 'onCommit'> {
  value: number | undefined;
  /** An empty field is `undefined`. Gives the reason if the number cannot be used. */
  onCommit(value: number | undefined): string | void;
}

export function NumberField({ value, onCommit, ...rest }: NumberProps) {
  function commit(text: string) {
    const number = parseNumber(text);
    return text && number === undefined ? 'Type a number' : onCommit(number);
  }
  return <TextField {...rest} value={`${value ?? ''}`} onCommit={commit} />;
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string, icon?: LucideIcon])[];
  onChange(value: Value): void;
}

export const named = <Value extends string>(values: readonly Value[]) =>
  values.map((value) => [value, capitalised(value.replaceAll('-', ' '))] as const);

export function Select<Value>({
  label,
  value,
  options,
  onChange,
  id,
}: ChoiceProps<Value> & { id?: string }) {
  return (
    <select
      id={id}
      className="input"
      aria-label={label}
      value={options.findIndex(([each]) => each === value)}
      onChange={({ target }) => onChange(options[target.selectedIndex]![0])}
    >
      {options.map(([, text], index) => (
        <option key={text} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SelectField<Value>(props: ChoiceProps<Value>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{props.label}</label>
      <Select {...props} id={id} />
    </div>
  );
}

export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>) {
  return (
    <RadioGroup.Root
      className="segments"
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(options.find(([each]) => each === chosen)![0])}
    >
      {options.map(([each, text, Icon]) => (
        <RadioGroup.Item key={each} value={each}>
          {Icon && <Icon />}
          {text}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

export function SwitchField(props: { label: string; value: boolean; onChange(on: boolean): void }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{props.label}</label>
      <Switch.Root
        id={id}
        className="switch"
        checked={props.value}
        onCheckedChange={props.onChange}
      >
        <Switch.Thumb />
      </Switch.Root>
    </div>
  );
}

export function Section(props: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section className="section" aria-label={props.title}>
      <div className="section-title">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}
