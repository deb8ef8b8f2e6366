import type { Mode } from '@wayfield/world';
import {
  Bike,
  Car,
  Footprints,
  type LucideIcon,
  Plane,
  Rabbit,
  Ship,
  TramFront,
} from 'lucide-react';

export const MODE_ICONS: Record<Mode, LucideIcon> = {
  walk: Footprints,
  run: Rabbit,
  bike: Bike,
  drive: Car,
  rail: TramFront,
  boat: Ship,
  fly: Plane,
};
