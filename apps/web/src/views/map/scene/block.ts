// Buildings go to the GPU as the worker meshed them. Cesium's primitives would rework each vertex.

import {
  BoundingSphere,
  Buffer,
  BufferUsage,
  Cartesian3,
  Color,
  ComponentDatatype,
  DrawCommand,
  type GpuResource,
  IndexDatatype,
  Pass,
  PrimitiveType,
  RenderState,
  ShaderProgram,
  Transforms,
  VertexArray,
} from 'cesium';
import { type BlockMesh, ROOF_TONE } from '../../../model/chart.ts';
import type { Palette } from '../palette.ts';

const GROWING_MS = 450;
/** Keeps an outline clear of its roof in the depth buffer. */
const EDGE_LIFT_M = 0.15;

export function blockShader(context: object, palette: Palette): GpuResource {
  const rgb = (css: string) => `vec3(${Color.pack(Color.fromCssColorString(css), []).slice(0, 3)})`;
  return ShaderProgram.fromCache({
    context,
    attributeLocations: { corner: 0, tone: 1 },
    vertexShaderSource: `
      in vec4 corner;
      in float tone;
      uniform float u_flatFromM, u_grown, u_isEdge;
      out vec3 v_colour;
      void main() {
        float awayM = length((czm_modelView * vec4(corner.xyw, 1.0)).xyz);
        float risen = u_grown * (1.0 - smoothstep(0.62, 1.0, awayM / u_flatFromM));
        vec3 colour = u_isEdge == 1.0 ? ${rgb(palette.roofEdge)}
          : tone == ${ROOF_TONE}.0 ? ${rgb(palette.roof)}
          : mix(${rgb(palette.wallInShade)}, ${rgb(palette.wall)}, tone);
        v_colour = mix(${rgb(palette.footprint)}, colour, min(1.0, 1.5 * risen));
        float upM = corner.w + corner.z * risen + u_isEdge * ${EDGE_LIFT_M};
        gl_Position = czm_modelViewProjection * vec4(corner.xy, upM, 1.0);
      }`,
    fragmentShaderSource: `
      in vec3 v_colour;
      void main() { out_FragColor = vec4(v_colour, 1.0); }`,
  });
}

/** What all blocks share. */
export interface BlockLook {
  shader: GpuResource;
  /** Buildings sink into their footprints towards this distance from the camera. */
  flatFromM: number;
  isAnimated: boolean;
}

export class Block {
  readonly sizeBytes: number;
  #mesh: BlockMesh | undefined;
  #drawn: { array: GpuResource; faces: object; edges: object } | undefined;
  #shownAtMs = Infinity;

  constructor(mesh: BlockMesh) {
    this.#mesh = mesh.indices.length > 0 ? mesh : undefined;
    this.sizeBytes = mesh.vertices.byteLength + mesh.indices.byteLength;
  }

  /** From 0, when it is first shown, to 1. */
  grown({ isAnimated }: BlockLook): number {
    if (!isAnimated || !this.#drawn) return 1;
    return 1 - (1 - Math.min(1, (performance.now() - this.#shownAtMs) / GROWING_MS)) ** 3;
  }

  commands(context: object, look: BlockLook) {
    if (this.#mesh) this.#upload(context, this.#mesh, look);
    return this.#drawn;
  }

  destroy(): void {
    this.#drawn?.array.destroy();
    this.#mesh = this.#drawn = undefined;
  }

  #upload(context: object, mesh: BlockMesh, look: BlockLook): void {
    const { origin, vertices, indices, firstLine, radiusM } = mesh;
    const common = { context, usage: BufferUsage.STATIC_DRAW };
    const attribute = {
      vertexBuffer: Buffer.createVertexBuffer({ ...common, typedArray: vertices }),
      componentDatatype: ComponentDatatype.FLOAT,
      strideInBytes: 20,
    };
    const array = new VertexArray({
      context,
      attributes: [
        { ...attribute, index: 0, componentsPerAttribute: 4 },
        { ...attribute, index: 1, componentsPerAttribute: 1, offsetInBytes: 16 },
      ],
      indexBuffer: Buffer.createIndexBuffer({
        ...common,
        typedArray: indices,
        indexDatatype: IndexDatatype.UNSIGNED_INT,
      }),
    });
    const middle = Cartesian3.fromDegrees(origin.lon, origin.lat);
    const command = (primitiveType: PrimitiveType, offset: number, end: number) =>
      new DrawCommand({
        primitiveType,
        offset,
        count: end - offset,
        vertexArray: array,
        shaderProgram: look.shader,
        pass: Pass.OPAQUE,
        boundingVolume: new BoundingSphere(middle, radiusM),
        modelMatrix: Transforms.eastNorthUpToFixedFrame(middle),
        renderState: RenderState.fromCache({
          depthTest: { enabled: true },
          cull: { enabled: true },
        }),
        uniformMap: {
          u_flatFromM: () => look.flatFromM,
          u_grown: () => this.grown(look),
          u_isEdge: () => Number(primitiveType === PrimitiveType.LINES),
        },
      });
    this.#drawn = {
      array,
      faces: command(PrimitiveType.TRIANGLES, 0, firstLine),
      edges: command(PrimitiveType.LINES, firstLine, indices.length),
    };
    this.#mesh = undefined;
    this.#shownAtMs = performance.now();
  }
}
