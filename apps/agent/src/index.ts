export { startAgent, type AgentOptions, type RunningAgent } from './agent.ts';
export { OpenTargets } from './open-targets.ts';
