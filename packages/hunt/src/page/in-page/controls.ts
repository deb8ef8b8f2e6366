import type { Entry } from '../app.ts';
import type { Dom } from './dom.ts';

/** Something on the page that a user can press. */
export interface Control {
  selector: string;
  /** What it says, to the eye or to a screen reader. */
  label: string;
  /** Its label, with its id, classes and address. */
  words: string;
  isLink: boolean;
  submitsForm: boolean;
  isCovered: boolean;
  /** It is on something that lies over the page, as a sheet does. */
  floats: boolean;
  /** What it is on hides another control, as a banner may. */
  isInWay: boolean;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Finds what a user would press or drag. Runs in the page. */
export function createControls(dom: Dom) {
  const PRESSED =
    'button, a, summary, label, [onclick], [role=button], [role=switch], [role=tab], input:is([type=button], [type=submit], [type=checkbox])';
  const TYPED = ':read-write:not([role=combobox], [role=searchbox])';
  const MAPS = 'canvas, [id*=map i], [class*=map i], [aria-label*=map i]';
  const SMALLEST_MAP_PX = 120;

  function selectorOf(element: Element, all: Element[]): string {
    const { localName, id, classList } = element;
    const named = (name: string) =>
      element.hasAttribute(name) && `[${name}=${JSON.stringify(element.getAttribute(name))}]`;
    const short = [
      named('data-testid'),
      // Ids with numbers in them are often made anew on each load.
      id && !/\d|:/.test(id) && `#${CSS.escape(id)}`,
      classList[0] && `${localName}.${CSS.escape(classList[0])}`,
    ].find((each) => each && all.filter((other) => other.matches(each)).length === 1);
    const parent = dom.parentOf(element);
    if (short || !parent || element === document.body) return short || localName;
    const alike = [...element.parentNode!.children].filter((each) => each.localName === localName);
    const nth = alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : '';
    return `${selectorOf(parent, all)} > ${localName}${nth}`;
  }

  /** Nothing for a password or a search, where a made-up word leads nowhere. */
  function sampleFor({ type, inputMode, placeholder, min, max }: HTMLInputElement) {
    // An example of coordinates, say, is the one thing that such a field is known to take.
    const example = /-?\d+\.\d+([,; ]+-?\d+\.\d+)?/.exec(placeholder)?.[0];
    const number = String(Math.max(+(min || -Infinity), Math.min(10, +(max || Infinity))));
    const text = example ?? (/numeric|decimal/.test(inputMode) ? number : 'Tester');
    return { text, number: example ?? number, email: 'tester@example.com', tel: '2025550100' }[
      type
    ];
  }

  const cursorOf = (element: Element | null) => element && getComputedStyle(element).cursor;

  function isPressable(element: Element): boolean {
    if (element.matches(':disabled, [aria-disabled=true]') || !dom.isVisible(element)) return false;
    if (element instanceof HTMLLabelElement) return element.control?.matches(PRESSED) ?? false;
    if (element instanceof HTMLAnchorElement && /^(?!javascript:)./.test(element.href)) {
      return element.origin === location.origin && !element.target && !element.download;
    }
    if (element.matches(PRESSED)) return true;
    return cursorOf(element) === 'pointer' && cursorOf(dom.parentOf(element)) !== 'pointer';
  }

  function coverOf(element: Element): Element | null {
    const { x, y, width, height } = element.getBoundingClientRect();
    const root = element.getRootNode() as Document | ShadowRoot;
    const top = root.elementFromPoint(x + width / 2, y + height / 2);
    return element.contains(top) ? null : top;
  }

  const sheetOf = (element: Element | null) =>
    dom
      .lineage(element, Infinity)
      .find((each) => /fixed|absolute/.test(getComputedStyle(each).position));

  /** A user scrolls a control out from under a fixed bar. It is left there only if it is to be pressed. */
  function isCovered(element: Element, { mayStay = false } = {}): boolean {
    if (!coverOf(element)) return false;
    const scrolls = [document.documentElement, ...dom.lineage(element, Infinity)].map(
      (each) => [each, { left: each.scrollLeft, top: each.scrollTop }] as const,
    );
    element.scrollIntoView({ block: 'center', behavior: 'instant' });
    const isStillUnder = coverOf(element) !== null;
    if (isStillUnder || !mayStay)
      for (const [each, to] of scrolls) each.scrollTo({ ...to, behavior: 'instant' });
    return isStillUnder;
  }

  /** Without that of the style sheets which a component may carry. */
  const textOf = (element?: Element) =>
    [...(element?.querySelectorAll('style, script') ?? [])].reduce(
      (text, each) => text.replace(each.textContent, ''),
      element?.textContent ?? '',
    );

  function labelOf(element: Element): string {
    const { value, labels } = element as Partial<HTMLInputElement>;
    const said = [element.getAttribute('aria-label'), textOf(element), textOf(labels?.[0])];
    const all = [...said, element.getAttribute('title'), String(value ?? '')];
    return (all.find((text) => text?.trim()) ?? '').trim().replace(/\s+/g, ' ');
  }

  /** Nothing for what only Playwright can find. */
  function elementAt(selector: string): Element | undefined {
    if (!CSS.supports(`selector(${selector})`)) return undefined;
    return [...document.querySelectorAll(selector)].find(dom.isVisible);
  }

  function controlOf(element: Element, all: Element[]): Omit<Control, 'isInWay'> {
    const { form, type } = element as Partial<HTMLInputElement>;
    const label = labelOf(element);
    const href = element.getAttribute('href') ?? '';
    const icons = Array.from(element.children, dom.namesOf);
    return {
      selector: selectorOf(element, all),
      // Not in mid-word, where half a token would pass for no secret.
      label: label.length > 60 ? label.slice(0, 60).replace(/ ?[!-~]*$/, '') : label,
      words: [label, dom.namesOf(element), href, ...icons].join(' '),
      isLink: /^(?!#$|javascript:)./.test(href),
      submitsForm: Boolean(form) && type === 'submit',
      isCovered: isCovered(element),
      floats: sheetOf(element) !== undefined,
    };
  }

  return {
    pressable: () => dom.elements().filter(isPressable),
    list(isWanted = (_element: Element) => true): Control[] {
      const all = dom.elements();
      const wanted = all.filter(isWanted).filter(isPressable);
      const controls = wanted.map((element) => controlOf(element, all));
      const covered = wanted.filter((_, index) => controls[index]!.isCovered);
      const covers = [...new Set(covered.map((each) => sheetOf(coverOf(each))))];
      return controls.map((control, index) => ({
        ...control,
        isInWay: covers.some((cover) => cover?.contains(wanted[index]!)),
      }));
    },
    /** The empty fields, with something that each would take. */
    blanks(): Entry[] {
      const all = dom.elements();
      return all.flatMap((each) => {
        if (!(each instanceof HTMLInputElement) || each.value || !each.matches(TYPED)) return [];
        const text = dom.isVisible(each) && !isCovered(each) && sampleFor(each);
        return text ? { field: selectorOf(each, all), text } : [];
      });
    },
    /** The drop-down lists, with what each offers. */
    menus() {
      const all = dom.elements();
      return all.flatMap((each) => {
        if (!(each instanceof HTMLSelectElement) || each.disabled || !dom.isVisible(each))
          return [];
        const options = Array.from(each.options, ({ text }) => text);
        return { selector: selectorOf(each, all), options, chosen: each.selectedIndex };
      });
    },
    labelAt(selector: string): string | undefined {
      const element = elementAt(selector);
      return element && labelOf(element);
    },
    isCovered(selector: string): boolean {
      const element = elementAt(selector);
      return element !== undefined && isCovered(element, { mayStay: true });
    },
    /** Whether Back would stay in this document. */
    hasHistory: () =>
      globalThis.navigation?.entries()[navigation.currentEntry!.index - 1]?.sameDocument,
    /** The largest map, brought into view. */
    map(): Box | undefined {
      const sideOf = ({ clientWidth, clientHeight }: Element) =>
        Math.min(clientWidth, clientHeight);
      const [map] = dom
        .elements()
        .filter((each) => sideOf(each) >= SMALLEST_MAP_PX && dom.isVisible(each))
        .filter((each) => each.matches(MAPS) || cursorOf(each) === 'grab')
        .sort((a, b) => sideOf(b) - sideOf(a));
      map?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      return map?.getBoundingClientRect().toJSON();
    },
  };
}
