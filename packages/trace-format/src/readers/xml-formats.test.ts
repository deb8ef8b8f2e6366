import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { bytesOf, START, START_MS, trackIn } from '../test-support/samples.ts';

const latsOf = ({ points }) => points.map(({ lat }) => lat);

describe('GPX', () => {
  const gpx = (body, creator = 'test') =>
    `\n<?xml version="1.0"?>\n<gpx creator="${creator}">${body}</gpx>`;
  const trk = (...points) => `<trk><trkseg>${points.join('')}</trkseg></trk>`;
  const trkpt = (lat, body = '') => `<trkpt lon="24.9" lat="${lat}">${body}</trkpt>`;

  test('keeps the details of version 1.0 and of extensions', async () => {
    const { points } = await trackIn(
      gpx(
        trk(
          trkpt(
            60,
            `<ele>12</ele><time> ${START} </time><course>90</course><speed>1.5</speed><hdop>2</hdop>`,
          ),
          trkpt(
            61,
            '<hdop>2</hdop><extensions><x:speed>2</x:speed><course>-1</course><hAcc>3</hAcc></extensions>',
          ),
        ),
      ),
    );
    expect(points).toEqual([
      {
        lat: 60,
        lon: 24.9,
        altitudeM: 12,
        unixMs: START_MS,
        bearingDeg: 90,
        speedMps: 1.5,
        accuracyM: 10,
      },
      { lat: 61, lon: 24.9, speedMps: 2, accuracyM: 3 },
    ]);
  });

  test("OsmAnd's hdop is in metres", async () => {
    const { points } = await trackIn(gpx(trk(trkpt(60, '<hdop>8</hdop>')), 'OsmAnd~ 5'));
    expect(points[0].accuracyM).toBe(8);
  });

  test('prefers tracks to routes, and routes to waypoints', async () => {
    const [wpt, rte] = [
      '<wpt lat="1" lon="1"/>',
      '<rte><name>Plan</name><rtept lat="2" lon="2"/></rte>',
    ];
    expect(await trackIn(gpx(wpt))).toMatchObject({
      isPlan: true,
      points: [{ lat: 1 }],
      notices: [],
    });
    expect(await trackIn(gpx(wpt + rte))).toMatchObject({
      name: 'Plan',
      isPlan: true,
      points: [{ lat: 2 }],
    });
    const track = await trackIn(gpx(wpt + rte + trk(trkpt(3))));
    expect([latsOf(track), track.isPlan]).toEqual([[3], undefined]);
    expect(track.notices.join()).toMatch(/left out 1 route point.*left out 1 waypoint/);
  });

  test('joins tracks in the order of their times', async () => {
    const at = (lat, minute) => trk(trkpt(lat, `<time>2025-06-01T12:0${minute}:00Z</time>`));
    const track = await trackIn(gpx(at(61, 5) + at(60, 1)));
    expect([latsOf(track), track.notices]).toEqual([
      [60, 61],
      ['Joined 2 tracks or segments into one'],
    ]);
  });

  test('leaves out a rare bad point, and the zeros of a receiver with no fix', async () => {
    const good = Array(20).fill(trkpt(60));
    const { points, notices } = await trackIn(
      gpx(trk('<trkpt lat="0" lon="0"/>', trkpt('x'), ...good)),
    );
    expect(points).toHaveLength(20);
    expect(notices.join()).toMatch(/1 record without a position.*1 point, first at line 3/);
  });

  test.each([
    [gpx(''), /holds no points/],
    [gpx(trk(trkpt(60))).slice(0, -25), /cut off/],
    [gpx('<trk></rte>'), /broken at line 3/],
    [gpx(trk(trkpt(139.7))), /swapped/],
    [gpx(trk('<trkpt lat="60"/>')), /longitude is missing/],
    [gpx(trk(trkpt(60, '<time>soon</time>'))), /time "soon" at line 3/],
    [gpx('<a>'.repeat(1e5)), /nested deeper/],
    ['<!DOCTYPE gpx [<!ENTITY a "aaaa">]><gpx>&a;</gpx>', /undefined entity/],
  ])('refusal %#', (text, message) => expect(trackIn(text)).rejects.toThrow(message));
});

describe('KML', () => {
  const kml = (...marks) =>
    `<kml><Document><Placemark>${marks.join('</Placemark><Placemark>')}</Placemark></Document></kml>`;
  const line =
    '<name>Way</name><LineString><coordinates>24,60,0\n 24.1, 61,0</coordinates></LineString>';
  const stamped = (lat) =>
    `<Point><coordinates>24,${lat}</coordinates></Point><TimeStamp><when>${START}</when></TimeStamp>`;

  test('a line is a plan, and has no altitude if it lies on the ground', async () => {
    const points = [
      { lat: 60, lon: 24 },
      { lat: 61, lon: 24.1 },
    ];
    expect(await trackIn(kml(line))).toEqual({ name: 'Way', isPlan: true, points, notices: [] });
  });

  test('a track pairs its lists, past entries with no position', async () => {
    const { points } = await trackIn(
      kml(`<Track><when>2025-06-01T11:00:00Z</when><coord/><when>${START}</when><coord>24 60 5</coord>
        <SimpleArrayData name="speed"><value/><value>2</value></SimpleArrayData>
        <SimpleArrayData name="power"><value>7</value><value>8</value></SimpleArrayData></Track>`),
    );
    expect(points).toEqual([{ lat: 60, lon: 24, altitudeM: 5, unixMs: START_MS, speedMps: 2 }]);
    await expect(trackIn(kml(`<Track><when>${START}</when></Track>`))).rejects.toThrow(
      '1 <when> but 0',
    );
  });

  test('timed points are preferred to a line, unless they only mark its ends', async () => {
    expect(latsOf(await trackIn(kml(line, stamped(1), stamped(2), stamped(3))))).toEqual([1, 2, 3]);
    expect(latsOf(await trackIn(kml(line, stamped(1), stamped(2))))).toEqual([60, 61]);
  });

  test('a KMZ is its first KML', async () => {
    const kmz = zipSync({
      'icon.png': new Uint8Array(9),
      'doc.kml': bytesOf(kml(line)),
      'more.kml': bytesOf(''),
    });
    expect(latsOf(await trackIn(kmz))).toEqual([60, 61]);
  });
});

test('TCX', async () => {
  const { points, notices } =
    await trackIn(`<TrainingCenterDatabase><Activities><Activity><Lap><Track>
    <Trackpoint><Time>2025-06-01T11:59:59Z</Time></Trackpoint>
    <Trackpoint><Time>${START}</Time><AltitudeMeters>9</AltitudeMeters>
      <Position><LatitudeDegrees>60</LatitudeDegrees><LongitudeDegrees>24</LongitudeDegrees></Position>
      <Extensions><ns3:TPX><ns3:Speed>3.5</ns3:Speed></ns3:TPX></Extensions></Trackpoint>
    </Track></Lap></Activity></Activities></TrainingCenterDatabase>`);
  expect(points).toEqual([{ lat: 60, lon: 24, altitudeM: 9, unixMs: START_MS, speedMps: 3.5 }]);
  expect(notices).toEqual(['Left out 1 record without a position']);
});

describe('GPX as templates write it', () => {
  const timed = (...times) =>
    `<gpx><trk>${times.map((time, at) => `<trkpt lat="60.000${at}" lon="24"><time>${time}</time></trkpt>`).join('')}</trk></gpx>`;

  test('a bare & is text', async () => {
    const text =
      '<gpx><trk><name>B&B; &amp; <![CDATA[R&D]]></name><link href="a?b=1&c=2"/><trkpt lat="1" lon="2"/></trk></gpx>';
    expect((await trackIn(text)).name).toBe('B&B; & R&D');
  });

  test('times need no padding, and take the zone that is given', async () => {
    const { points } = await trackIn(timed('2025-6-1T12:0:0Z', '2025-6-1T14:0:5'), 'a', {
      timeZone: 'Europe/Rome',
    });
    expect(points.map(({ unixMs }) => unixMs - START_MS)).toEqual([0, 5000]);
  });

  test.each(['0000-00-00T00:00:00Z', '0001-01-01T00:00:00Z', '1970-01-01T00:00:00Z', 'null'])(
    '%s is no time',
    async (none) => {
      const { points, notices } = await trackIn(timed(START, none, none, none));
      expect(points.map(({ unixMs }) => unixMs)).toEqual([
        START_MS,
        undefined,
        undefined,
        undefined,
      ]);
      expect(notices.join()).toContain('3 placeholders');
    },
  );
});

test.each([
  ['when it was drawn', '2025-06-01T12:00:02Z', undefined],
  ['when it is ridden', '2025-06-01T12:05:00Z', Date.parse('2025-06-01T12:05:00Z')],
])(
  'a Garmin route has the bends between its points, whose times tell %s',
  async (_, time, unixMs) => {
    const bends =
      '<gpxx:rpt lat="1.01" lon="2"><gpxx:Subclass>0</gpxx:Subclass></gpxx:rpt><gpxx:rpt lat="1.01" lon="2.01"/>';
    const { points } = await trackIn(`<gpx><rte>
    <rtept lat="1" lon="2"><time>2025-06-01T12:00:00Z</time><extensions><gpxx:RoutePointExtension>${bends}</gpxx:RoutePointExtension></extensions></rtept>
    <rtept lat="1" lon="2.01"><time>${time}</time></rtept></rte></gpx>`);
    expect(points.map(({ lat, lon }) => `${lat},${lon}`)).toEqual([
      '1,2',
      '1.01,2',
      '1.01,2.01',
      '1,2.01',
    ]);
    expect(points[3].unixMs).toBe(unixMs);
  },
);

test('heights above the ground in KML are not taken for altitudes', async () => {
  const { points, notices } = await trackIn(`<kml><Placemark><LineString>
    <altitudeMode>relativeToGround</altitudeMode><coordinates>2,1,50 2.1,1,60</coordinates></LineString></Placemark></kml>`);
  expect(points.map(({ altitudeM }) => altitudeM)).toEqual([undefined, undefined]);
  expect(notices).toEqual([expect.stringContaining('count from the ground')]);
});
