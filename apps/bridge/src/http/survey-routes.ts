import { FileError, findWorld, openInput, surveyWorld, withCopy } from '@wayfield/workspace';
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
        const before = await findWorld(world, world, (file) => workspace.locate(file), services);
        const tracks = track ? [await openInput(await workspace.locate(track), track)] : [];
        await sendOrderLines(response, { services, signal }, async (context) => {
          // On earth it is read twice: first for where it was made.
          const { data, notices, aliases } = await withCopy(request, name, (upload) =>
            surveyWorld(before, [upload, ...tracks], options, context),
          );
          await workspace.write(path, Buffer.from(encodeWorld(data)), etag);
          return { path, notices, aliases };
        });
      }),
  }),
];
