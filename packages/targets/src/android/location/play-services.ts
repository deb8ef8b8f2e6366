import type { Device } from '../adb/device.ts';
import type { Plan } from '../ways.ts';

const CAVEAT =
  "Most apps here ask Play services for the position. Only Android's own providers are read back, so check it in your app. If it jumps to the real place, use +via=appium. Turning off Google Location Accuracy also helps, but geofencing is reported to need it, and apps that check the settings then show a dialog.";

/** Play services has sources of its own, and no shell command says what it gives an app. */
export async function warnOfPlayServices(plan: Plan, device: Device): Promise<Plan> {
  if (!(await device.run('pm path com.google.android.gms; true'))) return plan;
  const routes = plan.routes.map((route) => ({
    ...route,
    caveat: route.mocksPlayServices ? route.caveat : [route.caveat ?? [], CAVEAT].flat().join(' '),
  }));
  return { ...plan, routes };
}
