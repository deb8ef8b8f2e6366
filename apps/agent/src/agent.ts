import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { BEAT_EVERY_MS, screenInputSchema, shownSpec, type Reply } from '@wayfield/protocol';
import { errorLine, type Driver } from '@wayfield/targets';
import { type Address, InputError } from '@wayfield/trace-format';
import { batchSchema, beatSchema } from './checks.ts';
import {
  createSocket,
  parseBridgeUrl,
  stayConnected,
  type BridgeSocket,
  type Credentials,
} from './connection.ts';
import { OpenTargets } from './open-targets.ts';
import { Policy, type Allowance } from './policy.ts';

/** A status changes with every fix, which can be a hundred times a second. */
const REPORT_EVERY_MS = 200;
const DISCOVER_EVERY_MS = 3000;

type Request = `${'open' | 'close' | 'assign' | 'flush'}Target` | 'watchScreen';

export interface AgentOptions extends Credentials {
  bridgeUrl: string;
  /** Shown in the editor. The default is the machine's name. */
  name?: string;
  allow: Allowance;
  /** Opened at the start, and so allowed too. */
  open?: string[];
  notify(line: string): void;
  /** Instead of the built-in ones. */
  drivers?: readonly Driver[];
}

export interface RunningAgent {
  /** Rejects if the bridge comes back and refuses, as it does with a new token. */
  refusal: Promise<never>;
  /** Restores and closes every target. */
  close(): Promise<void>;
}

/** Rejects if a target in `open` fails or the bridge refuses. An absent bridge is waited for. */
export async function startAgent(options: AgentOptions): Promise<RunningAgent> {
  const agent = new Agent(options);
  try {
    await agent.start();
    return agent;
  } catch (error) {
    await agent.close();
    throw error;
  }
}

class Agent implements RunningAgent {
  readonly refusal: Promise<never>;
  readonly #options: AgentOptions;
  readonly #url: Address;
  readonly #policy: Policy;
  readonly #socket: BridgeSocket;
  readonly #targets: OpenTargets;
  #onRefusal: (error: InputError) => void = () => {};
  #beatTimer: NodeJS.Timeout | undefined;
  #reportTimer: NodeJS.Timeout | undefined;
  #discoverTimer: NodeJS.Timeout | undefined;

  constructor(options: AgentOptions) {
    const { allow, open = [], notify, drivers } = options;
    this.#options = options;
    this.#url = parseBridgeUrl(options.bridgeUrl);
    const allowed = allow === 'anything' ? allow : [...new Set([...allow, ...open])];
    this.#policy = new Policy(allowed, drivers);
    this.#socket = createSocket(this.#url, options);
    this.#targets = new OpenTargets({
      notify,
      drivers,
      onChange: () => this.#reportSoon(),
      onFrame: (spec, frame) =>
        this.#socket.connected && this.#socket.emit('screenFrame', spec, frame),
    });
    this.refusal = new Promise((_, reject) => (this.#onRefusal = reject));
  }

  async start(): Promise<void> {
    const { open = [], notify } = this.#options;
    await this.#discover();
    for (const spec of open) await this.#targets.openTarget(spec);
    this.#serveBridge();
    this.#followRuns();
    const onRefusal = this.#onRefusal;
    await Promise.race([
      stayConnected(this.#socket, this.#url, { notify, onRefusal }),
      this.refusal,
    ]);
    this.#discoverTimer = setInterval(() => {
      this.#discover().catch((error) => notify(errorLine(error)));
    }, DISCOVER_EVERY_MS);
  }

  async close(): Promise<void> {
    clearInterval(this.#discoverTimer);
    clearInterval(this.#beatTimer);
    this.#socket.disconnect();
    await this.#targets.closeAll();
    clearTimeout(this.#reportTimer);
  }

  #followRuns(): void {
    const [socket, targets, { runs }] = [this.#socket, this.#targets, this.#targets];
    socket.on('batch', (input) => {
      const batch = batchSchema.safeParse(input).data;
      if (batch) targets.hear(batch);
    });
    socket.on('beat', (input) => {
      const beat = beatSchema.safeParse(input).data;
      if (beat && !runs.isLevelWith(beat)) socket.emit('resync');
    });
    socket.on('restore', (run) => {
      if (typeof run === 'string') targets.forget(run);
    });
    socket.on('disconnect', () => {
      runs.forgetAll();
      targets.follow();
    });
    this.#beatTimer = setInterval(() => {
      if (!runs.forgetSilent()) return;
      this.#options.notify('A run has fallen silent. Restoring its devices until it is back.');
      targets.follow();
    }, BEAT_EVERY_MS);
  }

  #serveBridge(): void {
    const socket = this.#socket;
    const targets = this.#targets;
    socket.on('connect', () => this.#report());
    socket.on('disconnect', () => targets.stopScreens());
    this.#answer('openTarget', (spec) => this.#open(spec));
    this.#answer('closeTarget', (spec) => targets.closeTarget(spec));
    this.#answer('assignTarget', (spec, device) =>
      targets.assignTarget(spec, typeof device === 'string' ? device : undefined),
    );
    this.#answer(
      'flushTarget',
      async (spec) => void targets.flushTarget(spec).then(() => this.#report()),
    );
    this.#answer('watchScreen', (spec, isWatching) =>
      targets.watchScreen(spec, isWatching === true),
    );
    socket.on('screenInput', (spec, input) => {
      const { data } = screenInputSchema.safeParse(input);
      if (data && typeof spec === 'string') targets.screenInput(spec, data);
    });
  }

  async #open(spec: string): Promise<void> {
    const allowed = this.#policy.allowed(spec);
    if (allowed === undefined) {
      throw new InputError(
        `This agent's operator has not allowed ${shownSpec(spec)}`,
        'Start the agent with --allow and that target',
      );
    }
    await this.#targets.openTarget(allowed);
  }

  /** The report goes first, so that whoever gets the reply already sees its effect. */
  #answer(request: Request, handle: (spec: string, value: unknown) => Promise<void>): void {
    this.#socket.on(request, async (spec: unknown, ...rest: unknown[]) => {
      const acknowledge = rest.at(-1);
      if (typeof acknowledge !== 'function') return;
      const reply = await handle(typeof spec === 'string' ? spec : '', rest[0]).then(
        (): Reply => ({ ok: true }),
        (error): Reply => ({ ok: false, error: errorLine(error) }),
      );
      this.#report();
      acknowledge(reply);
    });
  }

  async #discover(): Promise<void> {
    const before = this.#policy.offers;
    await this.#policy.discover(this.#demoUrl());
    if (!isDeepStrictEqual(before, this.#policy.offers)) this.#report();
  }

  #demoUrl(): string {
    return new URL('/demo/', this.#url.origin).href;
  }

  #reportSoon(): void {
    this.#reportTimer ??= setTimeout(() => this.#report(), REPORT_EVERY_MS);
  }

  #report(): void {
    clearTimeout(this.#reportTimer);
    this.#reportTimer = undefined;
    if (!this.#socket.connected) return;
    const { name = hostname() } = this.#options;
    this.#socket.emit('report', {
      name,
      offers: this.#policy.offers,
      targets: this.#targets.statuses,
    });
  }
}
