import type { Dom } from './dom.ts';

/** A line of text on the screen. */
export interface Line {
  /** Names the element and its parents, alike for all rows of a list. */
  place: string;
  text: string;
}

/** A line with what surrounds it, from which one can tell a warning from a log. */
export interface Notice extends Line {
  /** The ids, classes and roles of the element and its parent. */
  names: string;
  /** The label or heading that stands before it. */
  label: string;
  isRed: boolean;
  /** The names of the buttons beside it. */
  buttons: string[];
}

export type Screen = ReturnType<typeof createScreen>;

/** Reads what the page shows. Runs in the page. */
export function createScreen(dom: Dom) {
  const DRAWN_BY = ['style', 'transform', 'd', 'points', 'cx', 'cy', 'x', 'y', 'src', 'href'];
  const LABELS = 'label, dt, th, legend, summary, time, b, strong, h2, h3, h4';
  const LONGEST_LABEL = 40;

  function placeOf(element: Element): string {
    const nameOf = ({ localName, id, classList }: Element) =>
      localName + (id ? `#${id}` : classList[0] ? `.${classList[0]}` : '');
    return dom.lineage(element, 3).map(nameOf).join(' in ');
  }

  function read<Kind>(make: (line: Line, element: Element) => Kind, wanted = /\S/): Kind[] {
    return dom.elements().flatMap((element) => {
      const all = dom.ownText(element);
      if (!wanted.test(all) || !dom.isVisible(element)) return [];
      const place = placeOf(element);
      const texts = all.split('\n').filter((text) => wanted.test(text));
      return texts.map((text) => make({ place, text: text.trim() }, element));
    });
  }

  function noticeOf(line: Line, element: Element): Notice {
    const near = dom.lineage(element, 2).filter((each) => each !== document.body);
    const labels = near.map(({ previousElementSibling: before }) => {
      const text = before?.textContent?.trim() ?? '';
      return text.endsWith(':') || before?.matches(LABELS) ? text : '';
    });
    const [red = 0, green = 0, blue = 0] = (
      getComputedStyle(element).color.match(/\d+/g) ?? []
    ).map(Number);
    const buttons = near.at(-1)?.querySelectorAll('button, [role=button]') ?? [];
    return {
      ...line,
      names: near.map(dom.namesOf).join(' '),
      label: labels.find((label) => label && label.length <= LONGEST_LABEL) ?? '',
      isRed: red > 140 && red > 2 * Math.max(green, blue),
      buttons: Array.from(buttons, (each) => `${each.textContent} ${dom.namesOf(each)}`),
    };
  }

  /** A checksum, by place, of the attributes that put things where they are. */
  function drawing(): Record<string, number> {
    const sums: Record<string, number> = {};
    for (const element of dom.elements()) {
      const text = DRAWN_BY.map((name) => element.getAttribute(name) ?? '').join('');
      if (!text) continue;
      const place = placeOf(element);
      let sum = sums[place] ?? 0;
      for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
      sums[place] = sum;
    }
    return sums;
  }

  // Simulated minutes pass between two real frames, so what waits for one is run before a look.
  const waiting = new Map<number, FrameRequestCallback>();
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = globalThis;
  globalThis.requestAnimationFrame = (draw) => {
    const id = request((timeMs) => waiting.delete(id) && draw(timeMs));
    waiting.set(id, draw);
    return id;
  };
  globalThis.cancelAnimationFrame = (id) => (waiting.delete(id), cancel(id));

  /** Runs one frame, and ends the fades and slides that are under way. */
  function catchUp(): void {
    for (const [id, draw] of Array.from(waiting)) {
      try {
        if (waiting.delete(id)) draw(performance.now());
      } catch (error) {
        reportError(error);
      }
    }
    for (const animation of document.getAnimations()) {
      const isFinite = Number.isFinite(animation.effect?.getComputedTiming().endTime);
      if (isFinite && animation.playState === 'running' && animation.playbackRate)
        animation.finish();
    }
  }

  return {
    lines: (wanted?: RegExp) => read((line) => line, wanted),
    notices: () => read(noticeOf),
    drawing,
    catchUp,
  };
}
