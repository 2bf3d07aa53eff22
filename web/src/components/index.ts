import "./controls.css";
import "./overlays.css";
import "./content.css";

export { Answer } from "./Answer";
export { Button, IconButton } from "./Button";
export { ClassBar, ClassLabel, ClassLegend, classColor, N_COLOURS } from "./ClassBar";
export { Dialog } from "./Dialog";
export { Disclosure } from "./Disclosure";
export { Checkbox, Field, NumberField, type Option, Select, TextField } from "./Field";
export { FileButton } from "./FileButton";
export { Menu, type MenuItem } from "./Menu";
export { EmptyState, Loading, Notice } from "./Notice";
export { Pager, RowsTable } from "./RowsTable";
export { ScrollRegion } from "./ScrollRegion";
export { Segmented, TabPanel, Tabs } from "./Tabs";
