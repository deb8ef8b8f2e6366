import { distanceM, moveAlong, RAD_PER_DEG } from '@wayfield/trace-format';
import { centreOf } from '@wayfield/world';
import { destroyObject, type Scene } from 'cesium';
import type { MapMaker } from '../../../derived/map.ts';
import { type Camera, metresPerPixel } from '../../../state/camera.ts';
import type { Palette } from '../palette.ts';
import { Block, type BlockLook, blockShader } from './block.ts';
import { boundsOf, cellAt, cellsOf, PerCell } from './cells.ts';
import { cellsInView } from './surface.ts';

/** Blocks are about 600 m long. */
const BLOCK_LEVEL = 15;
const BLOCK_REACH_M = 400;
/** Coarser cells are painted from tiles without all the buildings. */
const COARSEST_LEVEL = 14;
/** Where a pixel is larger than this, a building's footprint on the ground will do. */
const FLAT_FROM_M_PER_PX = { low: 2.6, high: 3.7 };
const OUTLINED_WITHIN_M = 1500;
const KEPT_BYTES = 150e6;
/** What a block costs beside its mesh, so that empty ones do not pile up either. */
const BLOCK_BYTES = 300e3;

/** The buildings in view, in blocks. It is one of Cesium's primitives. */
export class Buildings {
  readonly blocks: PerCell<Block>;
  readonly #scene: Scene;
  readonly #look: BlockLook;
  #shown: Block[] = [];
  #isOutlined = false;

  constructor(scene: Scene, maker: MapMaker, palette: Palette, onMade: () => void) {
    this.#scene = scene;
    const shader = blockShader(Reflect.get(scene, 'context'), palette);
    this.#look = { shader, flatFromM: 1, isAnimated: false };
    this.blocks = new PerCell({
      make: async (cell) => new Block(await maker.block(boundsOf(cell))),
      onMade,
      keeping: {
        maxSize: KEPT_BYTES,
        sizeCalculation: ({ sizeBytes }) => sizeBytes + BLOCK_BYTES,
        dispose: (block) => block.destroy(),
      },
    });
  }

  get isGrowing(): boolean {
    return this.#shown.some((block) => block.grown(this.#look) < 1);
  }

  /** Picks the blocks for the next frame. */
  follow(camera: Camera, { isLow, isDraft }: { isLow: boolean; isDraft: boolean }): void {
    const { target, rangeM, headingDeg, tiltDeg } = camera;
    const flatFromM = FLAT_FROM_M_PER_PX[isLow ? 'low' : 'high'] / metresPerPixel({ rangeM: 1 });
    Object.assign(this.#look, { flatFromM, isAnimated: !isLow });
    this.#isOutlined = !isDraft && rangeM < OUTLINED_WITHIN_M;

    const backM = rangeM * Math.sin(tiltDeg * RAD_PER_DEG);
    const upM = rangeM * Math.cos(tiltDeg * RAD_PER_DEG);
    const below = moveAlong(target, headingDeg + 180, backM);
    const inView = cellsInView(this.#scene)
      .filter(({ level }) => level >= COARSEST_LEVEL)
      .flatMap((cell) => cellsOf(cell, BLOCK_LEVEL));
    // A tower shows before the ground that it stands on, and a block's buildings reach beyond it.
    const beside = [0, 45, 90, 135, 180, 225, 270, 315].map((turnDeg) =>
      cellAt(moveAlong(target, headingDeg + turnDeg, Math.min(rangeM, 200) + 100), BLOCK_LEVEL),
    );
    const wanted = [...inView, ...beside]
      .map((cell) => ({ cell, awayM: distanceM(below, centreOf(boundsOf(cell))) }))
      .filter(({ awayM }) => Math.hypot(Math.max(0, awayM - BLOCK_REACH_M), upM) < flatFromM)
      .sort((a, b) => a.awayM - b.awayM);
    this.#shown = this.blocks.want(wanted.map(({ cell }) => cell));
  }

  update({ context, commandList }: { context: object; commandList: object[] }): void {
    for (const block of this.#shown) {
      const drawn = block.commands(context, this.#look);
      if (drawn) commandList.push(drawn.faces, ...(this.#isOutlined ? [drawn.edges] : []));
    }
  }

  isDestroyed(): boolean {
    return false;
  }

  destroy(): void {
    this.blocks.close();
    this.#look.shader.destroy();
    destroyObject(this);
  }
}
