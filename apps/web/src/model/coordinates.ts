import { type LatLon, parseDegrees, parsePosition } from '@wayfield/trace-format';

const AXES = {
  lat: { limitDeg: 90, otherLetters: /^[EW]|[EW]$/i, example: "60.17 or 60°10.2'N" },
  lon: { limitDeg: 180, otherLetters: /^[NS]|[NS]$/i, example: "24.94 or 24°56.4'E" },
};

/** `from` after typing in one of its two fields: that angle, or a whole position. Else advice. */
export function retyped(
  from: LatLon | undefined,
  axis: keyof LatLon,
  text: string,
): LatLon | string {
  const { limitDeg, otherLetters, example } = AXES[axis];
  const degrees = parseDegrees(text);
  if (degrees === undefined || otherLetters.test(text)) {
    return (
      parsePosition(text) ?? `Type degrees like ${example}, or paste a position or a map’s link`
    );
  }
  if (!from) return 'Type both angles, or paste a position or a map’s link';
  if (Math.abs(degrees) > limitDeg) return `It must be from −${limitDeg} to ${limitDeg}`;
  return { lat: from.lat, lon: from.lon, [axis]: Number(degrees.toFixed(7)) };
}
