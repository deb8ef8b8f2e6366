// Questions to the location API, written after the W3C text and its web-platform-tests.
// The script runs as text in browsers too, so it can use nothing else.

/**
 * Starts with a fix and the permission. `cue` asks for a `move`, or to `deny`, and does not wait.
 * The page's own origin and `otherOrigin` serve `FRAME_SCRIPT` at /frame.
 */
export async function probe(cue, otherOrigin) {
  const api = navigator.geolocation;
  const answers = {};
  const ignore = () => {};
  const nameOf = (result) => (result.coords ? 'position' : `error ${result.code}`);
  // Under an override, Chromium holds a request until the next fix if another is still open.
  const nextTask = () =>
    new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(port1.close());
      port2.postMessage(null);
    });
  const answered = (options) => new Promise((done) => api.getCurrentPosition(done, done, options));
  const ask = (options) => answered(options).finally(nextTask);
  const thrownBy = (...calls) => {
    const names = calls.map((call) => {
      try {
        call();
        return 'nothing';
      } catch (error) {
        return error.name;
      }
    });
    return [...new Set(names)].join();
  };
  const fieldsOf = (object) => {
    const names = [];
    // Only WebKit has that one, and the model leaves a browser its own fields.
    for (const name in object) if (name !== 'floorLevel') names.push(name);
    return names.sort().join(' ');
  };
  /** Keeps all that it is told. `until` resolves with the first answer that passes. */
  const watch = (options, onPosition = ignore) => {
    const told = [];
    let look = ignore;
    const note = (result) => (told.push(result), look());
    const id = api.watchPosition((position) => (onPosition(), note(position)), note, options);
    const until = (passes) =>
      new Promise((done) => (look = () => told.some(passes) && done(told.find(passes)))());
    return { id, told, until };
  };
  const isPosition = (result) => result.coords !== undefined;

  answers['`timeout: 0`'] = nameOf(await ask({ timeout: 0 }));
  answers['A negative `timeout`'] = nameOf(await ask({ timeout: -1 }));
  answers['`timeout: Infinity`'] = nameOf(await ask({ timeout: Infinity }));

  let isAtOnce = false;
  api.getCurrentPosition(() => (isAtOnce = true));
  answers['A callback runs before the call returns'] = isAtOnce;
  const first = await ask();
  const { coords } = first;
  answers['`for in` on a position'] = fieldsOf(first);
  answers['`for in` on its `coords`'] = fieldsOf(coords);
  answers['Their own properties'] = [first, coords].flatMap(Reflect.ownKeys).length;
  answers['`toJSON` gives every field'] =
    Object.entries(JSON.parse(JSON.stringify(first)).coords).filter(
      ([name, value]) => value === coords[name],
    ).length >= 7 && first.toJSON().timestamp === first.timestamp;
  answers['`toJSON().coords` is a plain object'] = first.toJSON().coords.constructor === Object;
  answers['`toJSON` on a copy throws'] = thrownBy(() => first.toJSON.call({}));
  answers['`instanceof`'] =
    api instanceof Geolocation &&
    first instanceof GeolocationPosition &&
    coords instanceof GeolocationCoordinates;
  answers['`String(position)`'] = String(first);
  answers['A field can be set'] = Reflect.set(coords, 'latitude', 0);
  answers['`structuredClone(position)` throws'] = thrownBy(() => structuredClone(first));
  answers['`new GeolocationPosition()` throws'] = thrownBy(() => new GeolocationPosition());
  answers['An unknown altitude'] = coords.altitude;

  const badly = [[], [null], [3], [{ handleEvent: ignore }], [ignore, 4], [ignore, ignore, 4]];
  answers['Wrong arguments throw'] = thrownBy(
    ...badly.map((values) => () => api.getCurrentPosition(...values)),
    ...badly.map((values) => () => api.watchPosition(...values)),
    () => api.clearWatch(),
  );
  const { getCurrentPosition } = api;
  answers['A method without its object throws'] = thrownBy(() => getCurrentPosition(ignore));
  answers['Odd options and unknown watch ids throw'] = thrownBy(
    () => api.getCurrentPosition(ignore, null, null),
    () => api.getCurrentPosition(ignore, undefined, { enableHighAccuracy: 'yes', maximumAge: 'x' }),
    ...[NaN, -1, 0, 2 ** 31, 'x'].map((id) => () => api.clearWatch(id)),
  );
  answers["The methods' `length`"] = [getCurrentPosition, api.watchPosition, api.clearWatch]
    .map(({ length }) => length)
    .join(' ');

  await ask();
  answers['`timeout: 0`, with `maximumAge: Infinity`'] = nameOf(
    await ask({ timeout: 0, maximumAge: Infinity }),
  );
  const status = await navigator.permissions.query({ name: 'geolocation' });
  answers['The permission'] = `${status.name} ${status.state}`;

  if (otherOrigin) {
    const inFrame = (src, allow = '') =>
      new Promise((done) => {
        addEventListener('message', ({ data }) => done(data), { once: true });
        document.body.append(Object.assign(document.createElement('iframe'), { allow, src }));
      });
    answers['A frame of the same origin'] = await inFrame('/frame');
    answers['A frame of another origin'] = await inFrame(`${otherOrigin}frame`);
    answers['The same, with `allow`'] = await inFrame(`${otherOrigin}frame`, 'geolocation');
    const orphan = document.querySelector('iframe').contentWindow.navigator.geolocation;
    for (const frame of document.querySelectorAll('iframe')) frame.remove();
    answers['The id of a watch in a removed frame'] = orphan.watchPosition(ignore);
  }

  const cleared = watch();
  api.clearWatch(cleared.id);
  const once = watch({}, () => api.clearWatch(once.id));
  const plain = watch();
  const [hasty, brief] = [watch({ timeout: 0 }), watch({ timeout: 200 })];
  answers['Watch ids are distinct integers above 0'] =
    cleared.id > 0 && Number.isInteger(once.id) && once.id !== cleared.id;
  let hasMoved = false;
  const clearer = watch({}, () => hasMoved && api.clearWatch(victim.id));
  const victim = watch();
  await Promise.all([plain, brief, clearer, victim].map(({ until }) => until(isPosition)));
  hasMoved = true;
  cue('move');
  const isMoved = (result) => isPosition(result) && result.coords.latitude !== coords.latitude;
  await clearer.until(isMoved);
  await nextTask();
  for (const { id } of [plain, hasty, brief, clearer]) api.clearWatch(id);
  const sinceFirst = ({ told }) => told.slice(told.findIndex(isPosition));
  const errorsOf = (results) => [...new Set(results.filter((each) => each.code).map(nameOf))];
  answers['Calls of a watch that is cleared at once'] = cleared.told.length;
  answers['Calls of a watch that clears itself'] = once.told.length;
  answers['A watch that an earlier callback clears gets that fix'] = victim.told.some(isMoved);
  answers['Errors between two fixes'] = errorsOf(sinceFirst(plain)).join() || 'none';
  answers['A watch times out between two fixes'] = sinceFirst(brief).some(({ code }) => code === 3);
  answers['A watch goes on after a time-out'] =
    hasty.told[0].code === 3 && hasty.told.some(isMoved);

  const changed = new Promise((done) => (status.onchange = done));
  cue('deny');
  await changed;
  const error = await ask();
  answers['Once it is denied'] = `${status.state}, ${nameOf(error)}`;
  answers['`for in` on an error'] = fieldsOf(error);
  answers['An error is a `GeolocationPositionError` and no `Error`'] =
    error instanceof GeolocationPositionError && !(error instanceof Error);
  return Object.fromEntries(Object.entries(answers).map(([name, value]) => [name, String(value)]));
}

export const FRAME_SCRIPT = `navigator.geolocation.getCurrentPosition(
  () => parent.postMessage('position', '*'),
  ({ code }) => parent.postMessage('error ' + code, '*'),
)`;
