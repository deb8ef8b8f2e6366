// Questions on which the phones' browsers differ. It runs as text in browsers too.

/** Notes what a page meets from its start. Once it has `begun`, the walk may go on. */
export function probePhone() {
  const answers = {};
  const events = [];
  const state = async () => (await navigator.permissions.query({ name: 'geolocation' })).state;
  const ask = (enableHighAccuracy) =>
    new Promise((done) =>
      navigator.geolocation.getCurrentPosition(done, done, { enableHighAccuracy }),
    );
  const errors = [];
  const begun = (async () => {
    answers['`permissions.query` on load, once allowed'] = await state();
    const frugal = (await ask(false)).coords;
    const { coords } = await ask(true);
    answers['The same, after a request'] = await state();
    answers['`accuracy`, for 4 m'] = coords.accuracy;
    answers['`accuracy` without `enableHighAccuracy`, where WiFi gives 40 m'] = frugal.accuracy;
    answers['`altitude`, for 10 m above the sea in Helsinki'] = Math.round(coords.altitude);
    answers['`altitudeAccuracy`, for 6 m'] = coords.altitudeAccuracy;
    navigator.geolocation.watchPosition(
      () => (hiddenFixes += document.hidden),
      ({ code }) => errors.push(`error ${code}`),
      { enableHighAccuracy: true },
    );
  })();
  let hiddenFixes = 0;
  for (const type of ['visibilitychange', 'freeze', 'resume']) {
    document.addEventListener(type, () =>
      events.push(type === 'visibilitychange' ? document.visibilityState : type),
    );
  }
  const report = () => ({
    ...answers,
    'A watch, when the signal is lost': errors.join() || 'silence',
    'Fixes while hidden': hiddenFixes,
    'Events, from locking to unlocking': events.join(' '),
    '`navigator.platform`': /Mobile/.test(navigator.userAgent) ? navigator.platform : 'its own',
  });
  return { begun, report };
}
