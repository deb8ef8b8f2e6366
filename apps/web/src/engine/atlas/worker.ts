import { expose } from 'comlink';
import { Cartographer } from './cartographer.ts';

expose(new Cartographer());
