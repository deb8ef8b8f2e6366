import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileWorld, readWorld } from '../file/file-world.ts';
import { encodeWorld } from '../file/world-file.ts';
import { lengthM } from '../geometry/polygons.ts';
import { TestMap } from '../test-support/maps.ts';

const ROAD = { highway: 'residential' };

/** By way of its file, which must keep every rule. */
async function routerOf(map, from = map.xml()) {
  const { data } = await map.build({}, from);
  const world = readWorld(Buffer.from(encodeWorld(data)));
  return (start, goal, mode = 'drive', more = {}) => {
    const way = world.route({ ...map.at(...start), ...more }, map.at(...goal), mode);
    return Object.assign(way, { metres: Math.round(lengthM(way)) });
  };
}

describe('turns', () => {
  /** A crossing with a block to its north-west, and a dead end to its east. */
  function crossing(tags, toWay = 'west') {
    const map = new TestMap();
    const ways = {
      south: map.way(
        [
          [0, -200],
          [0, 0],
        ],
        ROAD,
      ),
      west: map.way(
        [
          [-200, 0],
          [0, 0],
        ],
        ROAD,
      ),
      north: map.way(
        [
          [0, 0],
          [0, 200],
        ],
        ROAD,
      ),
      east: map.way(
        [
          [0, 0],
          [200, 0],
        ],
        ROAD,
      ),
    };
    map.way(
      [
        [0, 200],
        [-200, 200],
        [-200, 0],
      ],
      ROAD,
    );
    map.restriction([ways.south], map.node([0, 0]), [ways[toWay]], tags);
    return routerOf(map);
  }

  test.each([
    [{ restriction: 'no_left_turn' }, 800, 800],
    [{ restriction: 'no_left_turn', except: 'psv; bicycle' }, 800, 300],
    [{ restriction: 'no_left_turn', except: 'motorcar' }, 300, 800],
    [{ 'restriction:motorcar': 'no_left_turn' }, 800, 300],
    [{ type: 'restriction:bicycle', restriction: 'no_left_turn' }, 300, 800],
    [{ 'restriction:hgv': 'no_left_turn' }, 300, 300],
    [{ 'restriction:conditional': 'no_left_turn @ (Mo-Fr 07:00-09:00)' }, 800, 800],
    [{ 'restriction:conditional': 'no_left_turn @ (weight>7.5)' }, 300, 300],
    [{ restriction: 'no_left_turn_on_red' }, 300, 300],
  ])('%j', async (tags, driveM, bikeM) => {
    const route = await crossing(tags);
    const metres = (mode) => route([0, -150], [-150, 0], mode).metres;
    // A cyclist turns round at the dead end, which a car would not.
    expect([metres('drive'), metres('bike') > 300, metres('walk')]).toEqual([
      driveM,
      bikeM > 300,
      300,
    ]);
  });

  test('the only way on bans the others, and binds nobody who comes another way', async () => {
    const route = await crossing({ restriction: 'only_straight_on' }, 'north');
    expect(route([0, -150], [-150, 0]).metres).toBe(800);
    expect(route([150, 0], [-150, 0]).metres).toBe(300);
  });

  test('a car turns round at a junction when there is no other way', async () => {
    const route = await crossing({ restriction: 'only_right_turn' }, 'east');
    expect(route([0, -150], [-150, 0]).metres).toBe(700);
  });

  test('a restriction through ways binds only whoever follows all of it', async () => {
    const map = new TestMap();
    const oneway = { ...ROAD, oneway: 'yes' };
    const [up, down] = [
      map.way(
        [
          [0, -200],
          [0, 0],
        ],
        oneway,
      ),
      map.way(
        [
          [20, 0],
          [20, -200],
        ],
        oneway,
      ),
    ];
    const gap = [
      map.way(
        [
          [10, 0],
          [20, 0],
        ],
        ROAD,
      ),
      map.way(
        [
          [10, 0],
          [0, 0],
        ],
        ROAD,
      ),
    ];
    map.way(
      [
        [0, 0],
        [0, 300],
        [20, 300],
        [20, 0],
      ],
      oneway,
    );
    map.way(
      [
        [-299, 0],
        [0, 0],
      ],
      ROAD,
    );
    map.way(
      [
        [20, -200],
        [0, -200],
      ],
      ROAD,
    );
    map.restriction([up], gap, [down], { restriction: 'no_u_turn' });
    const route = await routerOf(map, map.json());
    expect(route([0, -100], [20, -100]).metres).toBe(820);
    expect(route([-50, 0], [20, -100]).metres).toBe(170);
  });

  test('in a grid with random bans, no route takes one, and none is longer than need be', async () => {
    const side = 4;
    const spot = fc.tuple(fc.nat(side - 1), fc.nat(side - 1));
    const STEPS = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ];
    const ban = fc.tuple(spot, fc.nat(3), fc.nat(3));
    const isIn = ([x, y]) => x >= 0 && y >= 0 && x < side && y < side;
    const step = ([x, y], way) => [x + STEPS[way][0], y + STEPS[way][1]];
    const metres = ([x, y]) => [100 * x, 100 * y];

    const property = fc.asyncProperty(
      fc.array(ban, { minLength: 20, maxLength: 60 }),
      spot,
      spot,
      async (bans, from, to) => {
        const map = new TestMap();
        const ids = new Map();
        const idOf = (a, b) => {
          const key = [a, b].sort().join(' ');
          return ids.get(key) ?? ids.set(key, map.way([metres(a), metres(b)], ROAD)).get(key);
        };
        for (let i = 0; i < side * side; i++) {
          const at = [i % side, Math.floor(i / side)];
          for (const next of [step(at, 0), step(at, 1)].filter(isIn)) idOf(at, next);
        }
        const paths = bans
          .map(([at, a, b]) => [step(at, a), at, step(at, b)])
          .filter((path) => path.every(isIn));
        for (const [a, via, b] of paths) {
          map.restriction([idOf(a, via)], map.node(metres(via)), [idOf(via, b)], {
            restriction: 'no_left_turn',
          });
        }
        const banned = new Set(paths.map((path) => path.join(' ')));

        // Breadth first over whole paths, with no turning round.
        const seen = new Set();
        let blocks;
        const queue = [[from]];
        for (const path of queue) {
          if (`${path.at(-1)}` === `${to}`) blocks ??= path.length - 1;
          for (const next of [0, 1, 2, 3].map((way) => step(path.at(-1), way)).filter(isIn)) {
            const isOpen =
              `${next}` !== `${path.at(-2)}` && !banned.has([...path.slice(-2), next].join(' '));
            const key = `${path.at(-1)} ${next}`;
            if (isOpen && !seen.has(key) && seen.add(key)) queue.push([...path, next]);
          }
        }
        fc.pre(blocks !== undefined);
        const way = (await routerOf(map))(metres(from), metres(to));
        const passed = way.map((place) => map.metres(place).map((m) => m / 100));
        expect(passed.filter((_, i) => banned.has(passed.slice(i, i + 3).join(' ')))).toEqual([]);
        expect(way.metres).toBeLessThanOrEqual(100 * blocks);
      },
    );
    await fc.assert(property, { seed: 21, numRuns: 80 });
  });

  test('a car that is under way goes round the block, and a walker turns', async () => {
    const map = new TestMap();
    map.way(
      [
        [0, -300],
        [0, -50],
        [0, 0],
        [0, 50],
        [50, 50],
        [50, -50],
        [0, -50],
      ],
      ROAD,
    );
    const route = await routerOf(map);
    const metres = (mode) => route([0, -10], [0, -30], mode, { headingDeg: 0 }).metres;
    expect([metres('drive'), metres('walk')]).toEqual([280, 20]);
    expect(route([0, -10], [0, -30], 'drive', { headingDeg: 180 }).metres).toBe(20);
  });
});

test.each([
  [{ barrier: 'bollard' }, 'walk bike'],
  [{ barrier: 'bollard', access: 'no' }, 'walk bike'],
  [{ barrier: 'bollard', motor_vehicle: 'destination' }, 'walk bike drive'],
  [{ barrier: 'gate' }, 'walk bike drive'],
  [{ barrier: 'gate', access: 'private', foot: 'yes' }, 'walk'],
  [{ barrier: 'gate', locked: 'yes' }, ''],
  [{ barrier: 'lift_gate', access: 'private' }, 'walk bike'],
  [{ barrier: 'stile' }, 'walk'],
  [{ barrier: 'toll_booth' }, 'walk bike drive'],
])('%j lets through: %s', async (tags, passing) => {
  const map = new TestMap();
  map.node([0, 0], tags);
  map.way(
    [
      [-300, 0],
      [-100, 0],
      [0, 0],
      [100, 0],
      [300, 0],
    ],
    ROAD,
  );
  map.way(
    [
      [-100, 0],
      [-100, 200],
      [100, 200],
      [100, 0],
    ],
    ROAD,
  );
  const route = await routerOf(map);
  const lengths = ['walk', 'bike', 'drive'].map((mode) => [
    mode,
    route([-250, 0], [250, 0], mode).metres,
  ]);
  expect(lengths).toEqual(lengths.map(([mode]) => [mode, passing.includes(mode) ? 500 : 900]));
});

describe('ferries', () => {
  function sound(tags, { bridgeM = 0, pierM = 0 } = {}) {
    const map = new TestMap();
    map.way(
      [
        [-500, 0],
        [-300, 0],
      ],
      ROAD,
    );
    map.way(
      [
        [300, 0],
        [500, 0],
      ],
      ROAD,
    );
    map.way(
      [
        [-300 + pierM, 0],
        [300, 0],
      ],
      { route: 'ferry', ...tags },
    );
    if (bridgeM)
      map.way(
        [
          [-300, 0],
          [-300, bridgeM],
          [300, bridgeM],
          [300, 0],
        ],
        ROAD,
      );
    return routerOf(map);
  }
  const isByFerry = (route, mode) => route([-450, 0], [450, 0], mode).some(({ ferry }) => ferry);

  test('take all who may board, at the pace of their timetable', async () => {
    const way = (await sound({ motor_vehicle: 'yes', foot: 'yes', duration: '00:04' }))(
      [-450, 0],
      [450, 0],
    );
    expect(way.metres).toBe(900);
    expect(way.filter(({ ferry }) => ferry)).toMatchObject([{ speedLimitMps: 2.5 }]);
    const forPeople = await sound({ foot: 'yes' }, { pierM: 40 });
    expect(isByFerry(forPeople, 'walk')).toBe(true);
    expect(() => isByFerry(forPeople, 'drive')).toThrow(/No street/);
  });

  test('are worth the wait to a walker sooner than to a driver', async () => {
    const takers = async (bridgeM) => {
      const route = await sound({}, { bridgeM });
      return ['walk', 'drive'].filter((mode) => isByFerry(route, mode));
    };
    expect([await takers(50), await takers(1000), await takers(5000)]).toEqual([
      [],
      ['walk'],
      ['walk', 'drive'],
    ]);
  });

  test('are where a boat goes, and where no walk starts', async () => {
    const route = await sound({});
    expect(route([-320, 30], [320, 30], 'boat').metres).toBe(600);
    expect(() => route([0, 0], [450, 0], 'walk')).toThrow(/No street .* within 150 m/);
  });
});

test('a train keeps to one track through its tunnel, and does not turn off at a crossing', async () => {
  const map = new TestMap();
  const rail = { railway: 'rail' };
  map.way(
    [
      [0, 0],
      [1000, 0],
    ],
    rail,
  );
  map.way(
    [
      [1000, 0],
      [2000, 0],
      [3000, 0],
    ],
    { ...rail, tunnel: 'yes' },
  );
  map.way(
    [
      [0, 5],
      [1500, 5],
    ],
    rail,
  );
  map.way(
    [
      [2000, -900],
      [2000, 0],
      [2000, 900],
    ],
    { ...rail, tunnel: 'yes' },
  );
  map.way(
    [
      [1000, 0],
      [1600, 100],
      [2000, 900],
    ],
    rail,
  );
  const route = await routerOf(map);
  const way = route([100, 20], [2900, 20], 'rail');
  expect([way.metres, way[0].level, way.at(-1).level]).toEqual([2800, 0, -1]);
  expect(route([100, 0], [2000, 500], 'rail').map(map.metres)).toContainEqual([1600, 100]);
});

test('a road goes on across the date line', async () => {
  const map = new TestMap({ lat: -16.8, lon: 180 });
  map.way(
    [
      [-1000, 0],
      [0, 0],
    ],
    ROAD,
  );
  map.elements.push({ type: 'node', id: 99, lat: -16.8, lon: -map.at(0, 0).lon });
  map.elements.push({ type: 'way', id: 98, nodes: [99, map.node([1000, 0])], tags: ROAD });
  expect((await routerOf(map))([-900, 0], [900, 0]).metres).toBe(1800);
});

test.each([
  [{ maxspeed: 'none' }, 130],
  [{ maxspeed: 'AT:motorway' }, 130],
  [{ maxspeed: 'CH:motorway' }, 120],
  [{ maxspeed: 'DE:rural' }, 100],
  [{ maxspeed: 'RU:urban' }, 60],
  [{ maxspeed: 'GB:nsl_single' }, 97],
  [{ maxspeed: 'DE:zone:30' }, 30],
  [{ maxspeed: 'walk' }, 7],
  [{ 'zone:maxspeed': 'GB:20' }, 32],
  [{ maxspeed: 'signals', highway: 'motorway' }, 100],
  [{ maxspeed: '40', 'source:maxspeed': 'DE:urban' }, 40],
  [{ 'source:maxspeed': 'sign' }, NaN],
])('%j is %d km/h', async (tags, kmh) => {
  const map = new TestMap();
  map.way(
    [
      [0, 0],
      [99, 0],
    ],
    { ...ROAD, ...tags },
  );
  expect(Math.round((await map.world()).data.streets[0].speedLimitMps * 3.6)).toBe(kmh);
});

test('a file from before these rules says what it lacks, and is still the same world', async () => {
  const map = new TestMap();
  map.way(
    [
      [0, 0],
      [99, 0],
    ],
    ROAD,
  );
  map.way(
    [
      [0, 9],
      [99, 9],
    ],
    { railway: 'tram' },
  );
  const world = await map.world();
  const old = new FileWorld({ ...world.data, rules: undefined, transit: undefined });
  expect(world.data.transit).toMatchObject([{ kind: 'tram', speedLimitMps: 11 }]);
  expect([world.lack, old.hash]).toEqual([undefined, world.hash]);
  expect(() => old.snap(map.at(0, 0), 'rail')).toThrow(/No track.*was built without .* rails/);
});
