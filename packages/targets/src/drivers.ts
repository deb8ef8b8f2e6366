import { androidDriver } from './android/driver.ts';
import { appiumDriver } from './appium/driver.ts';
import { httpDriver } from './backends/http.ts';
import { owntracksDriver } from './backends/owntracks.ts';
import { traccarDriver } from './backends/traccar.ts';
import { chromiumDriver } from './chromium/driver.ts';
import { firefoxDriver } from './firefox/driver.ts';
import { iosSimulatorDriver, iphoneDriver } from './ios/drivers.ts';
import { nmeaDriver } from './nmea/driver.ts';
import { tabDriver } from './tab/driver.ts';
import type { Driver } from './target.ts';

/** A new driver is a folder, a line here, and a rig in `test-support/rigs.ts`. */
export const DRIVERS: readonly Driver[] = [
  chromiumDriver,
  firefoxDriver,
  tabDriver,
  androidDriver,
  iosSimulatorDriver,
  iphoneDriver,
  appiumDriver,
  nmeaDriver,
  httpDriver,
  traccarDriver,
  owntracksDriver,
];
