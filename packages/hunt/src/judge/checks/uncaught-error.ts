import { gistOf } from '../../failure.ts';
import { bug, quoted } from '../bug.ts';
import type { Look } from '../log.ts';
import { type Symptom, symptomCheck } from '../symptom.ts';

/** More than one, as a library throws from one line for all its callers. */
const SITE_FRAMES = 3;
/** The words of browsers and of axios, whatever the page's language. */
const OF_THE_NETWORK = /failed to fetch|networkerror|network error|load failed/i;

/** The browser's words for a call that it rejects. */
const OF_THE_API = /on 'Geolocation':/;

export function errorsIn({ errors }: Look): Symptom[] {
  return errors.map(({ name, message, stack }) => {
    const [line = ''] = message.split('\n');
    const said = name && name !== 'Error' ? `${name}: ${line}` : line;
    // The addresses of a development server and of a build's files change from day to day.
    const about = said.replace(/\w+:\/\/\S+/g, '');
    const site = stack
      .match(/^\s+at .*/gm)
      ?.slice(0, SITE_FRAMES)
      .join();
    const details = { about, output: stack || message, site };
    return {
      ...bug('uncaught-error', `The page throws ${quoted(said)}`, details),
      gist: gistOf(about),
      isIncidental: OF_THE_NETWORK.test(said),
      isOfLocation: OF_THE_API.test(said),
    };
  });
}

export const uncaughtError = symptomCheck(errorsIn);
