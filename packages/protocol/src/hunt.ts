import { z } from 'zod';

/** The body of `POST /api/hunt`. */
export const huntOrderSchema = z.strictObject({
  page: z.string().min(1).describe('As a browser target takes it'),
  path: z.string().describe('The scenario or track to vary'),
  runs: z.int().min(1).max(1000).default(50),
  bail: z.boolean().optional().describe('Stop at the first finding'),
  allowWrites: z.boolean().optional().describe('Let what follows a guessed press reach the server'),
});

const findingSchema = z.object({
  message: z.string(),
  changes: z.array(z.string()).describe('What it takes, in words'),
  path: z.string().describe('Of its shrunk scenario'),
  timeMs: z.number().describe('When it shows'),
  test: z.object({ path: z.string(), text: z.string(), command: z.string() }),
});

const huntNewsSchema = z.object({
  status: z.enum(['running', 'stopping', 'done', 'failed']),
  message: z.string().describe('What it is doing, what it found, or why it failed'),
  share: z.number().optional(),
  findings: z.array(findingSchema).optional(),
  notes: z.array(z.string()).optional().describe('What is worth knowing, and is no finding'),
});

export const huntStateSchema = huntNewsSchema.extend(huntOrderSchema.shape);

export type HuntOrder = z.output<typeof huntOrderSchema>;
export type HuntFinding = z.output<typeof findingSchema>;
export type HuntNews = z.output<typeof huntNewsSchema>;
/** The bridge's latest hunt. */
export type HuntState = z.output<typeof huntStateSchema>;
/** Why a hunt's process would not begin. A `reason` says that a file is the cause. */
export interface HuntRefusal {
  problem: string;
  remedy: string;
  reason?: 'missing' | 'forbidden' | 'conflict' | 'unusable';
}
