import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import express from 'express';

const METRES_PER_DEG = 111_320;

function metresBetween(a, b) {
  const eastDeg = (a.lon - b.lon) * Math.cos((a.lat * Math.PI) / 180);
  return Math.round(Math.hypot(a.lat - b.lat, eastDeg) * METRES_PER_DEG);
}

/** Serves both pages, and sends the one driver to the rider who has waited longest. */
export async function serve() {
  const pickups = new Map();
  let driver;
  const server = express()
    .use(express.json({ type: '*/*' }))
    .put('/driver', ({ body }, response) => {
      driver = body;
      response.json({ pickup: [...pickups.values()][0] });
    })
    .put('/rides/:rider', ({ params, body }, response) => {
      pickups.set(params.rider, body);
      response.json({});
    })
    .delete('/rides/:rider', ({ params }, response) => {
      pickups.delete(params.rider);
      response.json({});
    })
    .get('/rides/:rider', ({ params: { rider } }, response) => {
      const isNext = driver && [...pickups.keys()][0] === rider;
      const awayM = isNext ? metresBetween(driver, pickups.get(rider)) : undefined;
      response.json({ isOrdered: pickups.has(rider), awayM });
    })
    .use(express.static(fileURLToPath(new URL('app', import.meta.url))))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}
