import { assigned, partsOf, shownSpec, specOf } from '@wayfield/protocol';
import { maskAddress } from '@wayfield/trace-format';
import { assignTarget, openTarget } from '../bridge/socket.ts';
import { activeId } from '../derived/scenario.ts';
import { followedBy, type OpenTarget, openTargets, phoneTarget } from '../derived/targets.ts';
import { keysOf } from '../model/keys.ts';
import { freeName } from '../model/names.ts';
import { doc } from '../state/document.ts';
import { reportError } from '../state/notices.ts';
import { watch } from '../state/track.ts';

/** The addresses that were typed in this tab, by the masked form in which the bridge tells them. */
const typed = new Map<string, string>();

export const withSecrets = (address: string) => typed.get(address) ?? address;

/** `text` names the device. Gives the spec that the target is known by. */
export async function connectTarget(agent: string, text: string): Promise<string> {
  const parts = partsOf(text);
  const address = withSecrets(parts.address);
  const shown = maskAddress(address);
  if (!openTargets().some((open) => partsOf(open.spec).address === shown))
    typed.set(shown, address);
  const spec = specOf({ ...parts, address });
  const { device } = parts;
  const isAnothers = (other: string) =>
    openTargets().some(
      (open) => open.agent === agent && open.spec === shownSpec(other) && open.device !== device,
    );
  // A target keeps its spec when it changes device, so that spec may be taken.
  const own = isAnothers(spec)
    ? assigned(
        spec,
        freeName(device ?? 'any', (name) => isAnothers(assigned(spec, name))),
      )
    : spec;
  await openTarget({ agent, spec: own });
  if (own !== spec) await assignTarget({ agent, spec: own, device });
  return shownSpec(own);
}

export function giveDevice({ agent, spec }: OpenTarget, device: string | undefined): void {
  assignTarget({ agent, spec, device }).catch(reportError);
}

/** The targets that Present has borrowed, each with the device that it had. */
let borrowed: OpenTarget[] = [];

const isSameTarget = (a: OpenTarget, b: OpenTarget) => a.agent === b.agent && a.spec === b.spec;

function giveBack(): void {
  for (const target of borrowed) {
    if (openTargets().some((open) => isSameTarget(open, target))) giveDevice(target, target.device);
  }
  borrowed = [];
}

/** Makes the app in the phone the active device's, until the function that it gives is called. */
export function borrowPhone(): () => void {
  const strayed = () => {
    const target = phoneTarget();
    return target?.state !== 'opening' && target && followedBy(target) !== activeId()
      ? target
      : undefined;
  };
  const stop = watch(
    () => [strayed()?.spec, activeId()],
    ([, device]) => {
      const target = strayed();
      if (!target) return;
      if (!borrowed.some((each) => isSameTarget(each, target))) borrowed.push(target);
      giveDevice(target, device);
    },
  );
  function end(): void {
    stop();
    removeEventListener('beforeunload', end);
    giveBack();
  }
  // The targets outlive the tab.
  addEventListener('beforeunload', end);
  return end;
}

/** A target stays with its device when that is renamed, by an edit, an undo or a change on disk. */
export function followRenames(): void {
  let keysById = new Map<string | undefined, string>();
  watch(
    () => [doc.scenario.devices],
    ([devices]) => {
      const keys = keysOf(devices);
      const nameNow = ({ device }: OpenTarget) =>
        devices[keys.indexOf(keysById.get(device)!)]?.id ?? device;
      for (const target of openTargets()) {
        if (nameNow(target) !== target.device) giveDevice(target, nameNow(target));
      }
      borrowed = borrowed.map((target) => ({ ...target, device: nameNow(target) }));
      keysById = new Map(devices.map(({ id }, index) => [id, keys[index]!]));
    },
  );
}
