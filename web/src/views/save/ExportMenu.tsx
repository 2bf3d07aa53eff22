import { Download } from "lucide-preact";
import { Menu } from "../../components";
import { engine } from "../../engine/client";
import type { ExportFormat } from "../../engine/commands";
import { say, t } from "../../i18n";
import { downloadName } from "../../lib/transfer";
import { language } from "../../state/preferences";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { diagramSvg } from "../diagram/svg";
import { deliver } from "./deliver";
import { toPng } from "./png";

export function ExportMenu() {
  const formats = useCommand("export_formats", {}).data ?? [];
  const items = [
    { heading: t.save.tree },
    ...formats.map((format) => ({ label: say(format.label), onSelect: () => exportAs(format) })),
    { heading: t.save.diagram },
    {
      label: t.save.svg,
      onSelect: () => deliver(downloadName(".svg"), "image/svg+xml", diagramSvg),
    },
    { label: t.save.png, onSelect: () => deliver(downloadName(".png"), "image/png", diagramPng) },
  ];
  return <Menu label={t.save.export} icon={Download} items={items} />;
}

const diagramPng = async () => toPng(await diagramSvg());

function exportAs({ name, suffix, media_type }: ExportFormat) {
  const asked = { project: project.peek(), format: name, language: language.peek() };
  return deliver(downloadName(suffix), media_type, () => engine.call("export_tree", asked));
}
