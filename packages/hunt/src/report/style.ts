/** The colours of faults and geofences are those of the map. */
export const STYLE = `
* { box-sizing: border-box; margin: 0 }
body { max-width: 1180px; margin: auto; padding: 32px 20px; background: #f6f7f9; color: #161a20;
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
h1 { margin: 2px 0 4px; font-size: 30px; letter-spacing: -.02em }
h2 { margin: 2px 0 4px; font-size: 19px }
h3 { display: flex; justify-content: space-between; margin: 20px 0 8px; font-size: 14px }
a { color: #1d4ed8; font-weight: 400 }
ul { margin-bottom: 6px; padding-left: 18px }
code, pre { font: 13px/1.5 ui-monospace, monospace }
pre { padding: 10px 14px; border-radius: 8px; background: #f3f4f6; white-space: pre-wrap }
summary { cursor: pointer; font-size: 14px; font-weight: 600 }
details pre, table { margin-top: 10px }
section details { margin-top: 16px }
.command { background: #1f2937; color: #f9fafb; user-select: all }
.note { color: #5b6472; font-size: 13px }
.note strong { color: #b91c1c }
.card { margin-top: 20px; padding: 20px 24px; border: 1px solid #e1e4e9; border-radius: 12px; background: #fff }

.tally { display: flex; flex-wrap: wrap; gap: 3px; margin-top: 14px }
.tally i, td i { display: inline-block; width: 14px; height: 14px; border-radius: 3px; vertical-align: -2px }
.passed { background: #bfe3d0 }
.failed { background: #dc2626 }
.accepted { background: #9ca3af }
.warning { border-color: #f59e0b; background: #fffbeb }
.flaky, .unconfirmed { background: #f59e0b }

.evidence { display: grid; grid-template-columns: 1fr 1fr; gap: 0 40px; align-items: start }
.evidence svg { margin-top: 20px; border: 1px solid #e1e4e9; border-radius: 8px }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(0, 1fr)); gap: 16px; margin-top: 20px }
.pictures figcaption { margin-bottom: 8px; font-size: 14px; font-weight: 600 }
.pictures img { max-width: 100%; max-height: 560px; border: 1px solid #e1e4e9; border-radius: 8px }
@media (max-width: 820px) { .evidence { grid-template-columns: 1fr } .card { padding: 16px } }

.timeline { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 6px 12px; align-items: center;
  padding-right: 16px; font-size: 13px }
.lane, .axis { position: relative; height: 16px }
.lane { border-radius: 3px; background: #f3f4f6 }
.lane i { position: absolute; min-width: 3px; height: 100%; border-radius: 3px; background: #9ca3af }
.fault i { background: #f59e0b }
.step i { background: #2563eb }
.moment i { background: #dc2626 }
.geofence i { background: #059669 }
.axis b { position: absolute; translate: -50%; color: #5b6472; font-size: 11px; font-weight: 400; white-space: nowrap }

table { width: 100%; border-collapse: collapse; font-size: 13px }
th, td { padding: 7px 20px 7px 0; text-align: left; vertical-align: top }
td { border-top: 1px solid #eceef1 }
th, td:not(:last-child) { white-space: nowrap }
`;
