/**
 * Spares the drawing that nobody will look at. With no GPU, a map's WebGL and one pulsing dot
 * cost several times as much as all else in a walk. Runs in the page.
 */
export function spareDrawing(): void {
  const DRAWS = /^(clear|draw(Range)?(Arrays|Elements)(Instanced)?)$/;
  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    for (const name of Object.keys(context?.prototype ?? {})) {
      if (DRAWS.test(name)) Reflect.set(context.prototype, name, () => {});
    }
  }
  addEventListener('animationstart', () => {
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.pause();
    }
  });
}
