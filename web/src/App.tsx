import { AnalysisPage } from "./analysis/AnalysisPage";
import { GemShapes } from "./art/Gem";
import { EditorPage } from "./editor/EditorPage";
import { GamesPage } from "./history/GamesPage";
import { ReplayPage } from "./history/ReplayPage";
import { HomePage } from "./home/HomePage";
import { LessonPage } from "./learn/LessonPage";
import { RulesPage } from "./learn/RulesPage";
import { usePath } from "./router";
import { DealPage } from "./solo/SharedDeal";
import { SolutionPage } from "./solo/SolutionPage";
import { TablePage } from "./table/TablePage";
import { Notice } from "./ui/Notice";
import { Toasts } from "./ui/Toasts";

export function App() {
  const path = usePath();
  return (
    <>
      <GemShapes />
      <Page key={path} path={path} />
      <Toasts />
    </>
  );
}

function Page({ path }: { path: string }) {
  const [, section, id, part] = path.split("/");
  if (!section) return <HomePage />;
  if (section === "t" && id && !part) return <TablePage id={id} />;
  if (section === "t" && part === "replay") return <ReplayPage id={id} />;
  if (section === "t" && (part === "solution" || part === "rescue"))
    return <SolutionPage id={id} rescue={part === "rescue"} />;
  if (section === "t" && part === "analysis") return <AnalysisPage table={id} />;
  if (section === "analysis") return <AnalysisPage />;
  if (section === "editor") return <EditorPage />;
  if (section === "deal" && id) return <DealPage code={id} />;
  if (section === "learn") return <LessonPage name={id || "basics"} />;
  if (section === "games") return <GamesPage />;
  if (section === "rules") return <RulesPage />;
  return <Notice title="There is no such page">Check the address.</Notice>;
}
