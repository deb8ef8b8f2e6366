import type { Tags } from '../osm/extract.ts';
import type { Joint } from './junctions.ts';

/** A stretch of street with its tags, and where it meets others. */
export interface Way {
  tags: Tags;
  joints: Joint[];
}

/** Splits a way where the tag that its segments get changes. Those that get none stay as they are. */
export function retagged(
  way: Way,
  key: string,
  valueOf: (from: Joint, to: Joint) => string | undefined,
): Way[] {
  const parts: Way[] = [];
  way.joints.slice(1).forEach((to, index) => {
    const from = way.joints[index]!;
    const value = valueOf(from, to) ?? way.tags[key];
    if (index === 0 || parts.at(-1)!.tags[key] !== value) {
      parts.push({
        tags: value === way.tags[key] ? way.tags : { ...way.tags, [key]: value },
        joints: [from],
      });
    }
    parts.at(-1)!.joints.push(to);
  });
  return parts;
}
