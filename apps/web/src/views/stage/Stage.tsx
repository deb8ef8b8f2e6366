import { useLayoutEffect, useRef } from 'react';
import { mapCredit } from '../../derived/map.ts';
import { wantedImagery } from '../../state/imagery.ts';
import { useDerived } from '../../state/track.ts';
import { useView, view } from '../../state/view.ts';
import { Banner } from './Banner.tsx';
import { CameraButtons } from './CameraButtons.tsx';
import { Legend } from './Legend.tsx';

function Credit() {
  const text = useDerived(mapCredit);
  const imagery = useDerived(() => wantedImagery() && view.imageryCredit);
  return (
    <p className="credit">
      {text ? (
        <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">
          {text}
        </a>
      ) : (
        'Natural Earth'
      )}
      {imagery && ` · ${imagery}`}
      {' · CesiumJS'}
    </p>
  );
}

/** The part of the city that no panel covers, and what floats over it. */
export function Stage() {
  const element = useRef<HTMLDivElement>(null);
  const isStreetView = useView(({ streetView }) => streetView);
  useLayoutEffect(() => {
    const stage = element.current!;
    function measure() {
      const { x, y, width, height } = stage.getBoundingClientRect();
      useView.setState({ stage: { x, y, width, height, windowHeight: innerHeight } });
    }
    const observer = new ResizeObserver(measure);
    observer.observe(stage);
    measure();
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={element} className="stage">
      <Banner />
      {!isStreetView && <Legend />}
      <CameraButtons />
      <Credit />
    </div>
  );
}
