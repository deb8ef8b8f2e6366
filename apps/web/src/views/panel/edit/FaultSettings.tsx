import type { Fault } from '@wayfield/sim';
import { z } from 'zod';
import { schemaOfFault, SCOPE_KEYS } from '../../../model/faults.ts';
import { capitalised } from '../../../model/format.ts';
import { named, NumberField, SelectField, SwitchField, TextField } from '../../ui/fields.tsx';

const UNITS: Record<string, string> = { Mps: 'm/s', M: 'm', Deg: '°', S: 's' };
const LABELS: Record<string, string> = {
  id: 'Transmitter',
  sigma: 'Scatter',
  admitted: 'Accuracy too',
  freezeAfter: 'Freezes after',
  discard: 'Discard the tab',
};
/** What an empty field means, where that is not "Unchanged". */
const PLACEHOLDERS: Record<string, string> = { freezeAfter: '60, or 0 on iOS' };

interface SettingProps {
  name: string;
  schema: z.ZodType;
  value: unknown;
  onChange(value: unknown): string | void;
}

/** A field of the kind that the schema calls for. The name carries the unit. */
function Setting({ name, schema, value, onChange }: SettingProps) {
  const [, stem = name, suffix = ''] = /^(.*?)(Mps|M|Deg|S)?$/.exec(name)!;
  const label = LABELS[stem] ?? capitalised(stem);
  const inner =
    schema instanceof z.ZodDefault || schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (inner instanceof z.ZodEnum) {
    return (
      <SelectField<unknown>
        {...{ label, value, onChange }}
        options={named(inner.options.map(String))}
      />
    );
  }
  if (inner instanceof z.ZodArray && inner.element instanceof z.ZodEnum && Array.isArray(value)) {
    return inner.element.options.map((option) => (
      <SwitchField
        key={option}
        label={`No ${option}`}
        value={value.includes(option)}
        onChange={(on) =>
          onChange(on ? [...value, option] : value.filter((each) => each !== option))
        }
      />
    ));
  }
  if (typeof value === 'boolean') return <SwitchField {...{ label, value, onChange }} />;
  if (typeof value === 'string') return <TextField {...{ label, value }} onCommit={onChange} />;
  const number = typeof value === 'number' ? value : undefined;
  return (
    <NumberField
      label={label}
      unit={UNITS[suffix]}
      placeholder={PLACEHOLDERS[stem] ?? 'Unchanged'}
      value={number}
      onCommit={onChange}
    />
  );
}

/** What is particular to a fault's kind. A new kind in the schema gets its fields from here. */
export function FaultSettings(props: {
  fault: Fault;
  onChange(name: string, value: unknown): string | void;
}) {
  const values = new Map(Object.entries(props.fault));
  return Object.entries(schemaOfFault(props.fault.kind).shape)
    .filter(([name]) => !SCOPE_KEYS.includes(name))
    .map(([name, schema]) => (
      <Setting
        key={name}
        {...{ name, schema }}
        value={values.get(name)}
        onChange={(value) => props.onChange(name, value)}
      />
    ));
}
