import { type ChildProcess, fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import type { HuntNews, HuntOrder, HuntRefusal, HuntState } from '@wayfield/protocol';
import { InputError, maskAddress } from '@wayfield/trace-format';
import { bundledPath, FileError, type Workspace } from '@wayfield/workspace';

const BROKE_OFF: HuntNews = {
  status: 'failed',
  message: 'The hunt broke off. See the terminal of the bridge.',
};

const errorOf = ({ problem, remedy, reason }: HuntRefusal) =>
  reason ? new FileError(reason, problem, remedy) : new InputError(problem, remedy);

/** One hunt in a page at a time. It outlasts the editor that began it. */
export class Hunts extends EventEmitter<{ change: [state: HuntState] }> {
  state: HuntState | null = null;
  readonly #workspace: Workspace;
  readonly #isAllowed: boolean;
  #child: ChildProcess | undefined;

  /** A hunt opens any page from this machine, which a client from elsewhere may not have it do. */
  constructor(workspace: Workspace, { isAllowed }: { isAllowed: boolean }) {
    super();
    this.#workspace = workspace;
    this.#isAllowed = isAllowed;
  }

  async start(order: HuntOrder): Promise<HuntState> {
    if (!this.#isAllowed) {
      throw new InputError(
        'A bridge that other machines can reach does not hunt',
        'Run "wayfield hunt --url PAGE" beside the page',
      );
    }
    if (this.#child) throw new InputError('A hunt is going on', 'Cancel it, or wait for its end');
    const child = fork(bundledPath('dist', 'node', 'hunt-process.js'), [this.#workspace.root], {
      execArgv: [],
      env: { ...process.env, WAYFIELD_HUNT_ORDER: JSON.stringify(order) },
    });
    this.#child = child;
    const tell = (news: HuntNews) =>
      this.#set({ ...order, page: maskAddress(order.page), ...news });
    // The process checks the files, as loading them here would stall the clock.
    return new Promise((resolve, reject) => {
      let last: HuntNews | HuntRefusal | undefined;
      child.on('message', (said: HuntNews | HuntRefusal) => {
        last = said;
        if ('status' in said) resolve(tell(said));
      });
      // A failure to start it, or to reach it, is followed by its end.
      child.on('error', () => {});
      child.on('close', () => {
        this.#child = undefined;
        if (last && 'problem' in last) return reject(errorOf(last));
        if (last?.status === 'done' || last?.status === 'failed') return;
        resolve(tell(BROKE_OFF));
      });
    });
  }

  /** Resolves when it has ended, with the findings that it had. */
  async stop(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    if (this.state?.status === 'running') this.#set({ ...this.state, status: 'stopping' });
    child.send('stop', () => {});
    await once(child, 'close');
  }

  #set(state: HuntState): HuntState {
    this.emit('change', (this.state = state));
    return state;
  }
}
