// One connection to an MQTT broker for all phones, opened again by the first message after a loss.

import { randomBytes } from 'node:crypto';
import { type Address, InputError } from '@wayfield/trace-format';
import type { MqttClient } from 'mqtt';
import { errorLine } from '../error-line.ts';
import { answered, ignore } from '../waiting.ts';
import { ANSWER_LIMIT_MS, Refusal } from './uplink.ts';

/** Unless the broker asks for fewer. */
const MAX_IN_FLIGHT = 256;
/** Reason codes: a bad login and no authorisation in MQTT 3.1.1, then in 5. */
const LOGIN_REFUSED = [4, 5, 134, 135];
const VERSION_REFUSED = [1, 132];

export class Broker {
  maxInFlight = MAX_IN_FLIGHT;
  readonly #url: Address;
  readonly #version: 4 | 5;
  #client: Promise<MqttClient> | undefined;

  constructor(url: Address, version: 4 | 5) {
    this.#url = url;
    this.#version = version;
  }

  /** Before a run, so that a wrong address or password is told at once. */
  async check(): Promise<void> {
    try {
      await this.#connected();
    } catch (error) {
      const code = Number(codeOf((error as Error).cause));
      let remedy = 'Check the address, and that the broker is running';
      if (LOGIN_REFUSED.includes(code))
        remedy = 'Put USER:PASSWORD@ of a valid login before the host';
      if (VERSION_REFUSED.includes(code)) remedy = 'For a broker that lacks MQTT 5, add +mqtt3';
      throw new InputError(errorLine(error).replace(/\.$/, ''), remedy);
    }
  }

  /** Resolves once the broker has acknowledged it. */
  async publish(topic: string, payload: string): Promise<void> {
    const client = await this.#connected();
    try {
      await answered(client.publishAsync(topic, payload, { qos: 1 }), ANSWER_LIMIT_MS);
    } catch (error) {
      const reason = errorLine(error).replace('Publish error: ', '');
      if (typeof codeOf(error) === 'number') throw new Refusal(`The broker answered "${reason}".`);
      client.end(true);
      throw new Error(`The connection to ${this.#url.host} was lost.`, { cause: error });
    }
  }

  async close(): Promise<void> {
    const client = await this.#client?.catch(ignore);
    // A polite end would wait for acknowledgements that may never come.
    await client?.endAsync(Object.keys(client.outgoing).length > 0);
  }

  #connected(): Promise<MqttClient> {
    this.#client ??= this.#connect().catch((cause: unknown) => {
      this.#client = undefined;
      const code = codeOf(cause);
      const reason = typeof code === 'string' ? code : errorLine(cause);
      throw new Error(`No connection to ${this.#url.host} (${reason}).`, { cause });
    });
    return this.#client;
  }

  async #connect(): Promise<MqttClient> {
    const { connect } = await import('mqtt');
    const { protocol, host, pathname, search } = this.#url.reveal();
    const client = connect(`${protocol}//${host}${pathname}${search}`, {
      protocolVersion: this.#version,
      clientId: `wayfield${randomBytes(6).toString('hex')}`,
      ...this.#url.revealLogin(),
      connectTimeout: ANSWER_LIMIT_MS,
      // The phones do the retrying, and keep the order.
      reconnectPeriod: 0,
    });
    const { properties } = await new Promise<{ properties?: { receiveMaximum?: number } }>(
      (resolve, reject) => {
        client.once('connect', resolve);
        client.on('error', (error) => {
          reject(error);
          client.end(true);
        });
        client.once('close', () => reject(new Error('it hung up')));
      },
    );
    this.maxInFlight = Math.min(MAX_IN_FLIGHT, properties?.receiveMaximum ?? Infinity);
    client.once('close', () => {
      this.#client = undefined;
      client.end(true);
    });
    return client;
  }
}

function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
