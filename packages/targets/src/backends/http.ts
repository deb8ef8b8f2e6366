// Any web API: one request for each fix, made from the user's templates.

import { unescape } from 'node:querystring';
import type { Field } from '@wayfield/protocol';
import { InputError } from '@wayfield/trace-format';
import type { TargetSpec } from '../target.ts';
import { backendDriver } from './backend.ts';
import { jsonTemplate, percentEncoding, type Template, textTemplate } from './placeholders.ts';
import { readBody, readHeaders } from './template-files.ts';
import { Refusal, type Report } from './uplink.ts';
import { parseWebUrl, type Request, webUplink } from './web-server.ts';

const EXAMPLE = 'http://localhost:3000/positions';
const METHODS = ['POST', 'PUT', 'PATCH', 'GET'];
const DEFAULT_BODY = jsonTemplate(
  Object.fromEntries(
    'device time lat lon accuracyM altitudeM altitudeAccuracyM speedMps bearingDeg'
      .split(' ')
      .map((name) => [name, `{{${name}}}`]),
  ),
);
/** Carried whatever the templates name: an outage is silence, and the link delays uploads. */
const BEHAVIOUR: Field[] = ['outage', 'link'];

export const httpDriver = backendDriver({
  kind: 'http',
  label: 'HTTP backend',
  options: ['template=FILE', 'headers=FILE', 'method=METHOD'],
  example: EXAMPLE,
  parse: parseSettings,

  alsoCarries: ({ path, bodyFile }) =>
    bodyFile ? ['altitudeAccuracy', 'wifi', 'ble', 'cell'] : ['altitudeAccuracy', ...path.fields],

  async connect({ url, path, method, bodyFile, headersFile }, keepFields) {
    const headers = headersFile ? await readHeaders(headersFile) : [];
    const defaultBody = method === 'GET' ? undefined : DEFAULT_BODY;
    const body = bodyFile ? await readBody(bodyFile) : defaultBody;
    const templates = [path, body, ...headers.map(([, value]) => value)];
    keepFields([...BEHAVIOUR, ...templates.flatMap((template) => template?.fields ?? [])]);

    return webUplink(url, (report): Request => ({
      method,
      path: pathOf(path, report),
      headers: {
        ...(body && { 'content-type': 'application/json' }),
        ...Object.fromEntries(headers.map(([name, value]) => [name, value.fill(report)])),
      },
      body: body && JSON.stringify(body.fill(report)),
    }));
  },
});

function parseSettings({ address, options }: TargetSpec & { address: string }) {
  if (address.startsWith('//')) {
    throw new InputError(
      `http:${address} is an address with no kind of target`,
      'To open a page, put chromium: before its URL; to send it each fix as JSON, put http:',
    );
  }
  const url = parseWebUrl(address, EXAMPLE);
  const { host, username, password, pathname, search } = url.reveal();
  // Or whoever names the devices would choose where the requests go.
  if (/[{}]|%7B/i.test(host + username + password)) {
    throw new InputError(
      `"${address}" has a placeholder before its path`,
      'Use placeholders in the path and the query only',
    );
  }
  // Parsing escapes the braces in a path, and the spaces between them.
  const written = (pathname + search).replace(/(%7B%7B|\{\{).*?(%7D%7D|\}\})/g, (text) =>
    unescape(text),
  );
  const path = textTemplate(written, percentEncoding(/[^\w.~-]+/g));

  const method = options.get('method')?.toUpperCase() ?? 'POST';
  if (!METHODS.includes(method)) {
    throw new InputError(`+method=${method} is not supported`, `Choose from ${METHODS.join(', ')}`);
  }
  const bodyFile = options.get('template');
  if (method === 'GET' && bodyFile) {
    throw new InputError('A GET request has no body', 'Put the placeholders in the URL instead');
  }
  return { url, path, method, bodyFile, headersFile: options.get('headers') };
}

function pathOf(template: Template<string>, report: Report): string {
  const path = template.fill(report);
  // No escape keeps a server from reading these as steps up the path.
  if (!/^[^?]*\/\.\.?([/?]|$)/.test(path)) return path;
  throw new Refusal('An id of dots cannot be part of a path.');
}
