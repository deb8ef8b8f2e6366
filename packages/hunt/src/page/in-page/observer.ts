import { callInPage } from '@wayfield/location';
import { createControls } from './controls.ts';
import { createDom } from './dom.ts';
import { createScreen, type Line, type Notice } from './screen.ts';
import { type Usage, watchUsage } from './usage.ts';

/** What a computation leaves on a screen or in a request when it lacked a value. */
export const BAD_VALUE =
  /(?<![A-Za-z\d]|\bof )(NaN|undefined(?! is not)|Invalid Date)(?![A-Za-z\d]{5})/;

/** One frame, at one moment. */
export interface Sight {
  usage: Usage;
  lines: Line[];
  drawing: Record<string, number>;
  /** The lines with a bad value that were shown at any time since the last sight. */
  badLines: Line[];
  /** What was shown, since the last sight, just before the position came back. */
  troubleNotices: Notice[];
}

export type Observer = ReturnType<typeof installObserver>;

export const OBSERVER_SCRIPT = `globalThis.__wayfieldObserver = ${callInPage(
  installObserver,
  String(BAD_VALUE),
  ...[createDom, createScreen, createControls, watchUsage].map(String),
)}`;

/** Runs in the page, so it can use nothing else of this file. */
function installObserver(
  badValue: RegExp,
  makeDom: typeof createDom,
  makeScreen: typeof createScreen,
  makeControls: typeof createControls,
  makeUsage: typeof watchUsage,
) {
  const dom = makeDom();
  const screen = makeScreen(dom);
  const badLines = new Map<string, Line>();
  const troubleNotices = new Map<string, Notice>();
  let [scannedMs, askedMs] = [-Infinity, Infinity];

  function note<Kind extends Line>(known: Map<string, Kind>, lines: Kind[]): void {
    for (const line of lines) known.set(`${line.place} ${line.text}`, line);
  }
  function drain<Kind>(known: Map<string, Kind>): Kind[] {
    const all = [...known.values()];
    known.clear();
    return all;
  }

  // Just before an answer, the page has had its time to show the one before.
  const usage = makeUsage(
    () => (askedMs = Math.min(askedMs, Date.now())),
    (isRecovery) => {
      if (Date.now() <= askedMs) return;
      if (isRecovery) screen.catchUp();
      if (isRecovery) note(troubleNotices, screen.notices());
      if (Date.now() !== scannedMs) note(badLines, screen.lines(badValue));
      scannedMs = Date.now();
    },
  );

  return {
    ...makeControls(dom),
    usage: usage.read,
    repeatError: usage.repeatError,
    catchUp: screen.catchUp,
    see(): Sight {
      screen.catchUp();
      const lines = screen.lines();
      const bad = lines.filter(({ text }) => badValue.test(text));
      return {
        usage: usage.read(),
        lines,
        drawing: screen.drawing(),
        badLines: [...drain(badLines), ...bad],
        troubleNotices: drain(troubleNotices),
      };
    },
  };
}
