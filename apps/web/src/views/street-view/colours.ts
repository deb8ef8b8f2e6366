import { type Theme, usePreferences } from '../../state/preferences.ts';
import { type Palette, PALETTES } from '../map/palette.ts';

/** The map marks tunnels and borders on the surface. A person in the street sees none. */
const SURFACE = { tunnel: 'transparent', border: 'transparent', ferry: 'transparent' };

const light = {
  zenith: '#6ea6e6',
  horizon: '#e4edf6',
  tunnel: { rock: '#2b313e', deck: '#8d96a8', frame: '#dde3ee' },
  wall: '#f6f2ea',
  wallInShade: '#b9bfce',
  window: '#8fa3bd',
  litWindow: '#b4c6dc',
  outline: '#7d879c',
  floor: '#f3f4f7',
  radio: { wifi: '#2358d8', cell: '#b5309a', ble: '#3d4759' },
  ground: {
    ...PALETTES.light,
    ...SURFACE,
    land: '#dddbd5',
    square: '#e6e1d6',
    park: '#b3d29f',
    water: '#93bfdf',
    road: '#b3b7c0',
    mainRoad: '#a7acb7',
    motorway: '#a7acb7',
    mainRoadEdge: '#f2f1ed',
    roadEdge: '#f2f1ed',
    path: '#eae8e2',
    shadow: 'rgba(52, 62, 98, 0.16)',
  },
};

/** Those of the street view alone. Routes, rays and labels have the map's. */
export type Colours = typeof light & { map: Palette };

const dark: typeof light = {
  zenith: '#070b18',
  horizon: '#222d47',
  tunnel: { rock: '#0b0e14', deck: '#353e52', frame: '#93a1bf' },
  wall: '#465067',
  wallInShade: '#232a3a',
  window: '#161c2a',
  litWindow: '#8d97ab',
  outline: '#56627c',
  floor: '#2a3243',
  radio: { wifi: '#7ba5ff', cell: '#f08ada', ble: '#d5dbe8' },
  ground: {
    ...PALETTES.dark,
    ...SURFACE,
    land: '#2c3444',
    square: '#333c4e',
    park: '#1c372d',
    road: '#1b212e',
    mainRoad: '#191e2a',
    motorway: '#191e2a',
    mainRoadEdge: '#3d475b',
    roadEdge: '#3d475b',
    path: '#394356',
    shadow: 'rgba(0, 0, 0, 0.16)',
  },
};

const COLOURS: Record<Theme, Colours> = {
  light: { ...light, map: PALETTES.light },
  dark: { ...dark, map: PALETTES.dark },
};

export const useColours = () => usePreferences(({ theme }) => COLOURS[theme]);
