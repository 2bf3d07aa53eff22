import { EngineError } from "../../engine/errors";
import en from "../../locales/en/save";
import zh from "../../locales/zh/save";

const SHARPNESS = 2;
const LEAST_SCALE = 0.75; // any smaller and the labels cannot be read
// What every browser's canvas can hold.
const MOST_SIDE = 16_384;
const MOST_PIXELS = 4096 * 4096;

const tooBig = () => new EngineError({ en: en.tooBigForPng, zh: zh.tooBigForPng });

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const room = Math.min(MOST_SIDE / Math.max(width, height), (MOST_PIXELS / width / height) ** 0.5);
  const scale = Math.min(SHARPNESS, room);
  if (scale < LEAST_SCALE) throw tooBig();
  const canvas = document.createElement("canvas");
  canvas.width = width * scale;
  canvas.height = height * scale;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(tooBig()))),
  );
}
