import type { LatLon } from '@wayfield/trace-format';
import { SpatialIndex } from '../geometry/spatial-index.ts';
import type { MapPiece } from '../model.ts';
import { once } from '../once.ts';
import { type Standing, standings } from './components.ts';
import type { Traveller } from './effort.ts';
import { keepOffWalls } from './elbow-room.ts';
import { buildGraph, type Edge, type Graph, type GraphData, type Vertex } from './graph.ts';
import { crossSquares } from './squares.ts';

export type SheetData = GraphData & Pick<MapPiece, 'areas' | 'buildings'>;

/** Streets to route in: one sheet, or several that are linked at their edges. */
export interface Streets {
  sheetsNear(place: LatLon, reachM: number): Sheet[];
  edgesAt(vertex: Vertex): Edge[];
  standingOf(edge: Edge): Standing;
}

export const crossesSquares = (traveller: Traveller) =>
  traveller === 'walk' || traveller === 'bike';

/** The streets of a world file, or of one tile, that one kind of traveller may use. */
export class Sheet implements Streets {
  readonly graph: Graph;
  readonly #index = once(
    () => new SpatialIndex(this.graph.edges, ({ from, to }) => [from.place, to.place]),
  );
  readonly #standings = once(() => standings(this.graph));

  constructor(data: SheetData, traveller: Traveller) {
    this.graph = buildGraph(data, traveller);
    if (!crossesSquares(traveller) || !data.areas.some(({ kind }) => kind === 'square')) return;
    if (traveller === 'walk') crossSquares(this.graph, data);
    keepOffWalls(this.graph, data);
  }

  get index(): SpatialIndex<Edge> {
    return this.#index();
  }

  sheetsNear(): Sheet[] {
    return [this];
  }

  edgesAt(vertex: Vertex): Edge[] {
    return vertex.edges;
  }

  standingOf(edge: Edge): Standing {
    return this.#standings()(edge);
  }
}
