export { type Axis, Chart, type Frame, type Point, textWidth } from "./Chart";
export { Band, Dots, Legend, Line, Rule } from "./marks";
export { formatDateTick, formatPercentTick, formatShortTick, formatTick } from "./ticks";
export { useSize } from "./useSize";
