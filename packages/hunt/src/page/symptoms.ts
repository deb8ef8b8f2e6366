// What is wrong the moment that it is seen: errors, dialogs, and values that were never computed.

import { unescape } from 'node:querystring';
import { gistOf } from '../failure.ts';
import { type Bug, bug, quoted } from './bug.ts';
import { BAD_VALUE } from './in-page/observer.ts';
import type { Look } from './tab.ts';

const CONTEXT_CHARACTERS = 40;
/** More than one, as a library throws from one line for all its callers. */
const SITE_FRAMES = 3;

/** A bug, with the `gist` by which it is known on another walk. */
export interface Symptom extends Bug {
  gist: string;
}

export function symptomsIn(looks: Look[]): Symptom[] {
  return looks.flatMap(({ errors, dialogs, badLines, requests }) => [
    ...errors.map(thrown),
    ...dialogs.map((text) => ({
      ...bug('dialog', `The page stops with a dialog that says ${quoted(text)}`, { about: text }),
      gist: gistOf(`dialog ${text}`),
    })),
    ...badLines.map(({ place, text }) => ({
      ...bug('bad-value', `The page shows ${quoted(text)}`, {
        about: `screen ${BAD_VALUE.exec(text)?.[0]}`,
        output: `In ${place}`,
        site: place,
      }),
      gist: gistOf(`${place} ${text}`),
    })),
    ...requests.flatMap(sentBadValue),
  ]);
}

function thrown({ name, message, stack }: Error): Symptom {
  const [line = ''] = message.split('\n');
  const said = name && name !== 'Error' ? `${name}: ${line}` : line;
  // The addresses of a development server and of a build's files change from day to day.
  const about = said.replace(/\w+:\/\/\S+/g, '');
  const site = stack
    ?.match(/^\s+at .*/gm)
    ?.slice(0, SITE_FRAMES)
    .join();
  const details = { about, output: stack || message, site };
  return {
    ...bug('uncaught-error', `The page throws ${quoted(said)}`, details),
    gist: gistOf(about),
  };
}

function sentBadValue({ method, url, body }: Look['requests'][number]): Symptom[] {
  const [path = ''] = url.split('?');
  const text = `${unescape(url)} ${body}`.replaceAll('Invalid+Date', 'Invalid Date');
  const found = text.matchAll(new RegExp(BAD_VALUE, 'g'));
  return Array.from(found, ({ 0: value, index }) => {
    const field = /[\w-]*\W*$/.exec(text.slice(Math.max(0, index - CONTEXT_CHARACTERS), index))![0];
    const message = `The page sends ${quoted(field + value)} in a request to ${new URL(url).pathname}`;
    const output = `${method} ${url}\n${body}`.trim();
    const details = { about: `request ${value}`, output, site: gistOf(path) };
    return { ...bug('bad-value', message, details), gist: gistOf(`${path} ${field}${value}`) };
  });
}

/** The first of each that are alike. */
export function distinct(bugs: Bug[]): Bug[] {
  const first = new Map(bugs.toReversed().map((each) => [each.signature, each]));
  return bugs.filter((each) => first.get(each.signature) === each);
}
