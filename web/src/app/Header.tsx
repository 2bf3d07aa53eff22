import { FolderOpen, LibraryBig, Link, Redo2, SunMoon, Undo2 } from "lucide-preact";
import { Button, FileButton, IconButton, Menu, Tabs } from "../components";
import { say, t } from "../i18n";
import { copyLink } from "../state/link";
import { openSample, samples } from "../state/open";
import { openFile } from "../state/openFile";
import { DECIMALS, decimals, language, THEMES, theme } from "../state/preferences";
import { canRedo, canUndo, redo, replaceProject, undo } from "../state/project";
import { openedFile } from "../state/tree";
import { TABS, tab } from "../state/view";
import { ExportMenu } from "../views/save/ExportMenu";
import { SaveMenu } from "../views/save/SaveMenu";
import { Logo } from "./Logo";

export function Header() {
  const isOpen = openedFile.value !== undefined;
  return (
    <header class="header no-print">
      <h1>
        <button
          type="button"
          class="brand"
          title={t.app.home}
          onClick={() => isOpen && replaceProject(null, true)}
        >
          <Logo />
          <span>{t.app.name}</span>
        </button>
      </h1>
      {isOpen && (
        <Tabs
          id="section"
          look="underlined"
          label={t.app.sections}
          options={TABS.map((value) => ({ value, label: t.app.tabs[value] }))}
          value={tab.value}
          onChange={(value) => (tab.value = value)}
        />
      )}
      <div class="header-actions">
        {(isOpen || canUndo.value) && (
          <div class="header-history">
            <IconButton icon={Undo2} label={t.app.undo} disabled={!canUndo.value} onClick={undo} />
            <IconButton icon={Redo2} label={t.app.redo} disabled={!canRedo.value} onClick={redo} />
          </div>
        )}
        <SamplesMenu />
        <FileButton variant="quiet" icon={FolderOpen} onFile={openFile}>
          <span class="button-label">{t.app.open}</span>
        </FileButton>
        {isOpen && (
          <>
            <SaveMenu />
            <ExportMenu />
            <IconButton icon={Link} label={t.app.share} onClick={copyLink} />
          </>
        )}
        <DisplayMenu />
        <LanguageButton />
      </div>
    </header>
  );
}

function SamplesMenu() {
  const items = samples.map((sample) => ({
    label: say(sample.title),
    hint: say(sample.credit),
    onSelect: () => openSample(sample),
  }));
  return <Menu label={t.app.samples} icon={LibraryBig} items={items} />;
}

function DisplayMenu() {
  const items = [
    { heading: t.app.theme },
    ...THEMES.map((choice) => ({
      label: t.app.themes[choice],
      checked: theme.value === choice,
      onSelect: () => (theme.value = choice),
    })),
    { heading: t.app.decimals },
    ...DECIMALS.map((digits) => ({
      label: (1 / 3).toFixed(digits),
      checked: decimals.value === digits,
      onSelect: () => (decimals.value = digits),
    })),
  ];
  return <Menu iconOnly label={t.app.display} icon={SunMoon} items={items} />;
}

function LanguageButton() {
  const other = language.value === "en" ? "zh" : "en";
  return (
    <Button variant="quiet" lang={other} onClick={() => (language.value = other)}>
      {t.app.otherLanguage}
    </Button>
  );
}
