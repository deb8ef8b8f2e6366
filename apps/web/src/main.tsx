import '@fontsource-variable/inter';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { followAddress } from './actions/address.ts';
import { followDisk } from './actions/files/autosave.ts';
import { openFirstFile } from './actions/files/open.ts';
import { followSteering } from './actions/steering.ts';
import { followRenames } from './actions/targets.ts';
import { followEdits } from './actions/transport.ts';
import { connect } from './state/bridge.ts';
import { reportError } from './state/notices.ts';
import { followPlanet } from './state/planet.ts';
import { preferences } from './state/preferences.ts';
import { watch } from './state/track.ts';
import { App } from './views/App.tsx';
import { keepFocusForKeyboard } from './views/input/focus.ts';
import { listenToHeldKeys } from './views/input/held-keys.ts';
import { listenToShortcuts } from './views/input/shortcuts.ts';
import './views/styles.css';

watch(
  () => [preferences.theme],
  ([theme]) => (document.documentElement.dataset.theme = theme),
);
// At once, because the camera needs to know the size of the stage.
flushSync(() => createRoot(document.getElementById('root')!).render(<App />));

followSteering();
followEdits();
followRenames();
followDisk();
followPlanet();
followAddress();
keepFocusForKeyboard();
listenToShortcuts();
listenToHeldKeys();
connect().then(openFirstFile).catch(reportError);
