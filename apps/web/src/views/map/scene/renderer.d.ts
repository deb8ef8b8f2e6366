// The part of Cesium's renderer that it exports without types. Its version is pinned for this.

import 'cesium';

declare module 'cesium' {
  interface GpuResource {
    destroy(): void;
  }
  export const Buffer: Record<
    'createVertexBuffer' | 'createIndexBuffer',
    (options: object) => GpuResource
  >;
  export const BufferUsage: { STATIC_DRAW: number };
  export const VertexArray: new (options: object) => GpuResource;
  export const DrawCommand: new (options: object) => object;
  export const Pass: { OPAQUE: number };
  export const RenderState: { fromCache(options: object): object };
  export const ShaderProgram: { fromCache(options: object): GpuResource };
}
