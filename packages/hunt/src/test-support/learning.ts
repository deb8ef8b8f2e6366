import { bugsIn } from '../judge/judge.ts';
import { Examiner } from '../page/examiner.ts';
import { walkWith } from './site.ts';

export const OUTAGE = { kind: 'outage', fromS: 10, forS: 10 };
const CLOCK = `setInterval(() => (document.title = clock.textContent = new Date().toISOString()), 1000);`;

/** Learns a page of the site, which has a running clock beside what it is given. */
export const learnerOn =
  (site) =>
  (script, html = '', app = {}) =>
    Examiner.learn(
      site.visitor(),
      { url: site.page(CLOCK + script, `<p id="clock"></p>${html}`), ...app },
      walkWith(),
    );

export const said = (bugs) => bugs.map(({ message }) => message);

export const under = async (examiner, faults, steps = []) =>
  said(bugsIn((await examiner.judge(walkWith(...faults), steps)).verdicts));
