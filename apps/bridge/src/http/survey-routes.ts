import { FileError, findWorldFile, openInput, surveyWorld } from '@wayfield/workspace';
import { encodeWorld } from '@wayfield/world';
import { z } from 'zod';
import { ORDER_LINES, sendOrderLines, whileConnected, worldPathSchema } from './orders.ts';
import { BYTES, route } from './route.ts';

const surveyQuerySchema = z.strictObject({
  world: z.string(),
  path: worldPathSchema,
  name: z.string().min(1).max(200).default('The survey'),
  track: z.string().optional(),
  keepInvented: z.stringbool().optional(),
  anonymize: z.stringbool().optional(),
});

export const SURVEY_ROUTES = [
  route('post /api/surveys', {
    id: 'addSurvey',
    summary: 'Fit a radio survey into a world, with lines of progress',
    query: surveyQuerySchema,
    body: BYTES,
    answer: ORDER_LINES,
    handle: ({ query, workspace, services, request, response }) =>
      whileConnected(response, async (signal) => {
        const { world, path, name, track, ...options } = query;
        const etag = await workspace.etag(path);
        if (etag && path !== world) {
          throw new FileError('conflict', `${path} already exists`, 'Choose another name');
        }
        const before = await findWorldFile(world, world, (file) => workspace.locate(file));
        const tracks = track ? [await openInput(await workspace.locate(track), track)] : [];
        await sendOrderLines(response, { services, signal }, async (context) => {
          // A browser reads no answer until it has sent the whole file, even one that is refused.
          const upload = { name, open: () => request.iterator({ destroyOnReturn: false }) };
          const { data, notices, aliases } = await surveyWorld(
            before.data,
            [upload, ...tracks],
            options,
            context,
          ).finally(() => request.resume());
          await workspace.write(path, Buffer.from(encodeWorld(data)), etag);
          return { path, notices, aliases };
        });
      }),
  }),
];
