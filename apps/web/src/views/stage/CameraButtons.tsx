import { LocateFixed, Map, Minus, Navigation2, PersonStanding, Plus, Scan } from 'lucide-react';
import { showWholeRoute } from '../../actions/framing.ts';
import { flyTo, toggleTopDown, useCamera } from '../../state/camera.ts';
import { toggleView, useView } from '../../state/view.ts';
import { IconButton } from '../ui/buttons.tsx';

const zoomBy = (factor: number) => flyTo({ rangeM: useCamera.getState().rangeM * factor });

function MapButtons() {
  const headingDeg = useCamera((camera) => Math.round(camera.headingDeg));
  const isTopDown = useCamera(({ tiltDeg }) => tiltDeg === 0);
  const isFollowing = useView(({ following }) => following);
  return (
    <>
      <div className="card">
        <IconButton side="left" icon={Plus} label="Zoom in" keys="f" onClick={() => zoomBy(0.5)} />
        <IconButton side="left" icon={Minus} label="Zoom out" keys="r" onClick={() => zoomBy(2)} />
        <IconButton
          side="left"
          icon={Navigation2}
          label="Face north"
          style={{ rotate: `${-headingDeg}deg`, borderRadius: '50%' }}
          onClick={() => flyTo({ headingDeg: 0 })}
        />
      </div>
      <div className="card">
        <IconButton
          side="left"
          icon={Map}
          label="Top-down"
          keys="t"
          pressed={isTopDown}
          onClick={toggleTopDown}
        />
        <IconButton
          side="left"
          icon={Scan}
          label="Show the whole route"
          keys="h"
          onClick={showWholeRoute}
        />
        <IconButton
          side="left"
          icon={LocateFixed}
          label="Follow the device"
          keys="l"
          pressed={isFollowing}
          onClick={() => toggleView('following')}
        />
      </div>
    </>
  );
}

export function CameraButtons() {
  const isStreetView = useView(({ streetView }) => streetView);
  return (
    <nav className="camera-buttons" aria-label="Camera">
      {!isStreetView && <MapButtons />}
      <div className="card">
        <IconButton
          side="left"
          icon={PersonStanding}
          label="Street view"
          keys="v"
          pressed={isStreetView}
          onClick={() => toggleView('streetView')}
        />
      </div>
    </nav>
  );
}
