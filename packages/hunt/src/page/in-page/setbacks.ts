import type { Line, Setback, Told } from '../../judge/log.ts';
import type { createControls } from './controls.ts';
import type { Dom } from './dom.ts';
import type { Screen } from './screen.ts';

/** Notes how a page takes an error, or being hidden: whether it says so, and what it offers. Runs in the page. */
export function watchSetbacks(
  dom: Dom,
  controls: ReturnType<typeof createControls>,
  { catchUp, lines }: Screen,
  isAsking: () => boolean,
) {
  /** Soon enough for a toast, and late enough for a page that takes its time. */
  const CHECKS_MS = [300, 1500, 3000];
  /** By then a page has shown its last fix, and no watchdog has barked. */
  const SHOWN_MS = 2000;
  const LOOP_MS = 2000;
  const WAITS = /\p{L}.*(…|\.\.\.)\s*$/mu;
  const STATES = /^(class|disabled|title|src|href|open|aria-.*|data-.*)$/;
  const setbacks: Setback[] = [];
  let open: { setback: Setback; face: number; asksMs: number[]; waits: Line[] } | undefined;
  /** The control that was pressed since the last answer. */
  let pressed: { element: Element; hasAsked: boolean; idleWaits: Line[] } | undefined;
  /** The controls and their words before the trouble, and those that came or changed with it. */
  let usual: Map<Element, string> | undefined;
  const offered = new Set<Element>();
  let [timer, speeches, isMarkDue, isForeseen] = [0, 0, false, false];

  const wordsOf = (text: string) => text.replace(/-?\d+/g, '');
  const isAmong = (line: Line, others: Line[]) =>
    others.some(({ place, text }) => place === line.place && text === line.text);

  /** A checksum of all that a user could notice of the page. Numbers are left out, since clocks tick. */
  function face(): number {
    catchUp();
    const looks = dom.elements().flatMap((element) => {
      if (!dom.isVisible(element)) return [];
      const states = [...element.attributes].filter(({ name }) => STATES.test(name));
      const said = [dom.ownText(element), ...states.map(({ name, value }) => name + value)];
      const { color, backgroundColor, fill } = getComputedStyle(element);
      const { checked } = element as Partial<HTMLInputElement>;
      const drawn = [color, backgroundColor, fill, checked, element.getAttribute('d')?.length];
      return `${element.localName} ${wordsOf(said.join())} ${drawn}`;
    });
    const whole = [speeches, wordsOf(document.title), ...new Set(looks)].join();
    let sum = 0;
    for (let at = 0; at < whole.length; at++) sum = (Math.imul(sum, 31) + whole.charCodeAt(at)) | 0;
    return sum;
  }

  for (const name of ['alert', 'confirm', 'prompt'] as const) {
    const show = globalThis[name].bind(globalThis);
    Reflect.set(globalThis, name, (...values: string[]) => (speeches++, show(...values)));
  }
  const speak = globalThis.speechSynthesis?.speak;
  if (speak) {
    SpeechSynthesis.prototype.speak = function (utterance) {
      if (utterance?.text?.trim()) speeches++;
      speak.call(this, utterance);
    };
  }

  const { permissions } = navigator;
  const query = permissions?.query.bind(permissions);
  if (query)
    permissions.query = (asked) => ((isForeseen ||= asked?.name === 'geolocation'), query(asked));

  function mark(): void {
    usual ??= new Map(controls.pressable().map((each) => [each, wordsOf(each.textContent)]));
  }
  function noteOffers(): void {
    if (!usual) return;
    catchUp();
    for (const each of controls.pressable())
      if (usual.get(each) !== wordsOf(each.textContent)) offered.add(each);
  }

  function begin(errorCode?: number): void {
    if (open && open.setback.errorCode === errorCode) return;
    const setback = {
      timeMs: Date.now(),
      errorCode,
      answersPress: pressed?.hasAsked ?? false,
      isForeseen,
      wasBusy: Boolean(pressed?.element.closest(':disabled, [aria-disabled=true]')),
      isShown: false,
      mostAsks: 0,
    };
    const begun = (open = { setback, face: face(), asksMs: [], waits: lines(WAITS) });
    // What the page said before it was told to ask is no wait for that answer.
    const idleWaits = pressed?.hasAsked ? pressed.idleWaits : [];
    begun.waits = begun.waits.filter((line) => !isAmong(line, idleWaits));
    setbacks.push(setback);
    for (const delayMs of CHECKS_MS) {
      setTimeout(() => open === begun && (setback.isShown ||= face() !== begun.face), delayMs);
    }
  }

  function noteWaiting(): void {
    if (!open?.setback.errorCode || open.asksMs.length > 0 || isAsking()) return;
    const { setback, waits } = open;
    catchUp();
    const staying = lines(WAITS).filter((line) => isAmong(line, waits));
    setback.waiting = { lines: staying, forMs: Date.now() - setback.timeMs };
  }

  addEventListener(
    'click',
    (event) => {
      if (open) open.setback.isShown ||= face() !== open.face;
      noteOffers();
      noteWaiting();
      const idleWaits = isAsking() ? [] : lines(WAITS);
      pressed = { element: event.composedPath()[0] as Element, hasAsked: false, idleWaits };
      [open, usual] = [undefined, undefined];
      clearTimeout(timer);
    },
    true,
  );
  addEventListener('pagehide', () => begin(), true);
  addEventListener('visibilitychange', () => document.hidden && !open && begin(), true);

  return {
    face,
    setbacks: () => (noteWaiting(), setbacks),
    onRequest(): void {
      if (pressed) pressed.hasAsked = true;
      if (!open) return;
      const { setback, asksMs } = open;
      asksMs.push(Date.now());
      while (Date.now() - asksMs[0]! > LOOP_MS) asksMs.shift();
      setback.mostAsks = Math.max(setback.mostAsks, asksMs.length);
    },
    onAnswer(told: Told): void {
      clearTimeout(timer);
      if ('fix' in told) {
        if (open || isMarkDue) noteOffers();
        [open, usual, isMarkDue] = [undefined, undefined, false];
        timer = window.setTimeout(() => ((isMarkDue = true), catchUp(), mark()), SHOWN_MS);
      } else {
        begin(told.errorCode);
        mark();
      }
      pressed = undefined;
    },
    /** The controls that came up while there was no position, and are still there. */
    offers() {
      noteOffers();
      return controls.list((element) => offered.has(element));
    },
  };
}
