// All that a judge knows of a walk. It is plain data, and the same after a trip through JSON.

/** A line of text on the screen. */
export interface Line {
  /** Names the element and its parents, alike for all rows of a list. */
  place: string;
  text: string;
  /** For a bare number in a glance: the text around it, which may hold its unit. */
  caption?: string;
}

/** The screen, between two looks. */
export interface Glance {
  timeMs: number;
  lines: Line[];
  /** What is rotated, clockwise. */
  turns: { place: string; deg: number }[];
  /** A checksum for each way in which an element is styled, apart from where it is. */
  marks: number[];
}

/** A line that came up when the position went away, with what surrounds it. */
export interface Notice extends Line {
  /** The caption that stands before it, if any. */
  label: string;
  /** By its role, it speaks of the present. */
  isLive: boolean;
  /** It is a row of a list, a table or a log. */
  isRow: boolean;
  /** A button came up beside it. */
  hasButton: boolean;
}

/** How a page has used `navigator.geolocation`. */
export interface Usage {
  /** Those that are live. */
  watches: number;
  /** Calls of `watchPosition`, and of both it and `getCurrentPosition`. */
  watchCalls: number;
  calls: number;
  /** Calls of `getCurrentPosition` that wait for their answer, and the most that ever did. */
  waiting: number;
  mostWaiting: number;
  positions: number;
  hasReadPosition: boolean;
  /** Whether its latest call asked for high accuracy. */
  wantsAccuracy: boolean;
  /** The app ended its last watch on getting a position, as one does on arriving. */
  isDone: boolean;
}

export interface Whereabouts {
  lat: number;
  lon: number;
  speedMps: number | null;
  headingDeg: number | null;
}

/** A fix that is no more accurate tells the district, and not the place. */
export const POOR_M = 1000;

/** The `errorCode` of a refusal. */
export const DENIED = 1;

/** An answer that the page got. A fix was `ageMs` old by then. */
export type Told = { timeMs: number } & (
  { fix: Whereabouts & { accuracyM: number; ageMs: number } } | { errorCode: number }
);

/** One frame, at one moment. */
export interface Sight {
  usage: Usage;
  lines: Line[];
  /** A checksum, by place, of what puts things where they are. */
  drawing: Record<string, number>;
  /** These hold what came since the last sight. Glances are taken only on walks that need them. */
  glances: Glance[];
  told: Told[];
  badLines: Line[];
  notices: Notice[];
}

/** All frames of the page at one moment, with what has happened since the look before. */
export interface Look extends Sight {
  timeMs: number;
  /** How far the device has truly gone. */
  distanceM: number;
  errors: { name: string; message: string; stack: string }[];
  /** The messages of `alert`, `confirm` and `prompt`. */
  dialogs: string[];
  requests: { method: string; url: string; body: string }[];
}

/** Something that the user did, or would have done if its `target` had been there. */
export interface Act {
  timeMs: number;
  kind: 'press' | 'drag' | 'zoom' | 'travel';
  target: string;
  /** What a press was for. A `retry` is on a control that came up with the trouble. */
  aim?: 'start' | 'stop' | 'pause' | 'resume' | 'retry' | 'units';
  isDone: boolean;
}

/** A run of like errors or, with no code, a time for which the page was hidden. */
export interface Setback {
  timeMs: number;
  errorCode?: number;
  /** It is the first answer after a press that made the page ask. */
  answersPress: boolean;
  /** The page had read the state of its permission, so it may have told of it beforehand. */
  isForeseen?: boolean;
  /** The control of that press was disabled while it waited. */
  wasBusy: boolean;
  /** Within seconds the page looked different, spoke, or opened a dialog. */
  isShown: boolean;
  /** The lines with an ellipsis that came with its request, and stayed for `forMs` while nothing was asked. */
  waiting?: { lines: Line[]; forMs: number };
  /** The most requests for the position that it made in two seconds of this. */
  mostAsks: number;
}

/** The user's try at starting a page that had stopped asking. */
export interface Retry {
  timeMs: number;
  after: 'refusal' | 'error' | 'leaving';
  target: string;
  /** It `starts late` if it had to be switched off first, and is `ignored` if nothing at all came of it. */
  outcome: 'starts' | 'starts late' | 'ignored' | 'disabled' | 'unknown';
  /** The page could know that it would be refused. */
  isDenied: boolean;
}

export interface WalkLog {
  /** Why the walk did not end. Nothing else is then known of it. */
  hang?: 'silence' | 'reloads';
  looks: Look[];
  acts: Act[];
  /** Of its last document. */
  setbacks?: Setback[];
  retries?: Retry[];
  /** Where the device really was, as often as the run says. */
  truth: (Whereabouts & { timeMs: number })[];
  faults: { kind: string; fromMs: number; toMs: number }[];
  /** From then on no fault is on and no step is taken. */
  calmMs: number;
  /** From then on the phone has a position. A street can take that away with no fault on. */
  backMs: number;
  /** Whether the user, as far as it is up to them, has left the tracking on. */
  isLeftOn: boolean;
  /** The page a moment after the walk, two minutes after it, and once told its last error again. */
  sequel?: { settled: Look; later: Look; retold: Look; retry?: Retry };
  /** Checksums of its pixels and its storage at the end. */
  remains?: Record<string, number>;
}

/** Walks that a page is compared with. Those that may be absent are taken when a check asks. */
export interface References {
  /** The scenario with no fault. */
  clean: WalkLog;
  /** A standstill at its start. */
  still: WalkLog;
  /** The clean walk once more. */
  again?: WalkLog;
  /** The page is never given a position. */
  idle?: WalkLog;
  /** Equally long: a standstill, a long drive from there, and a standstill where that ends. */
  parked?: WalkLog;
  driven?: WalkLog;
  elsewhere?: WalkLog;
  /** Legs at several speeds and headings, with stops. */
  survey?: WalkLog;
  /** The survey, with seconds between its fixes. */
  sparse?: WalkLog;
  /** A steady run, on which the page's switches of units are pressed. */
  switched?: WalkLog;
  /** A standstill across the equator and the prime meridian. */
  mirrored?: WalkLog;
  /** A long walk, at whose end the page's buttons are pressed. */
  pressed?: WalkLog;
}

export const toldIn = ({ looks }: WalkLog): Told[] => looks.flatMap(({ told }) => told);
export const glancesIn = ({ looks }: WalkLog): Glance[] => looks.flatMap(({ glances }) => glances);

export const hasDelivered = (log: WalkLog) => toldIn(log).some((told) => 'fix' in told);
export const linesIn = (...logs: WalkLog[]): Line[] =>
  logs.flatMap(({ looks }) => looks.flatMap(({ lines }) => lines));
