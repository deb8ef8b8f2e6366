// The open scenario with a position for everything, and the device that the editor is about.

import { type Device, isMember } from '@wayfield/sim';
import { castOf } from '../model/devices.ts';
import { pinned } from '../model/named.ts';
import type { ToolName } from '../model/tool.ts';
import { doc } from '../state/document.ts';
import { derive } from '../state/track.ts';
import { view } from '../state/view.ts';
import { openNames } from './names.ts';

export const openScenario = derive(() => pinned(doc.scenario, openNames()));

/** As it is saved and played: names without positions, and no drag that is still going on. */
export const writtenScenario = derive(() => doc.mark ?? doc.scenario);

export const settledScenario = derive(() => pinned(writtenScenario(), openNames()));

export const openCast = derive(() => castOf(openScenario()));

/** The device that the tools, the panel and the timeline are about. */
export const activeDevice = derive((): Device => openCast()[doc.deviceIndex] ?? openCast()[0]!);
export const activeId = derive(() => activeDevice().id);

/** Among the scenario's own devices; -1 for a crowd's member. */
export const activeIndex = derive(() => openScenario().devices.indexOf(activeDevice()));

/** A recording cannot be changed, nor the way of a device that has it from somewhere else. */
export function isAvailable(tool: ToolName): boolean {
  if (doc.recording) return tool === 'select';
  const device = activeDevice();
  if (tool === 'steer') return device.as !== 'recorded';
  const isLed = device.track ?? device.follows ?? isMember(device);
  return !(isLed && (tool === 'route' || tool === 'freehand'));
}

export const activeTool = derive((): ToolName => (isAvailable(view.tool) ? view.tool : 'select'));
