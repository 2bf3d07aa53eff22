import type en from "../en/worksheet";

export default {
  open: "练习卷",
  title: "练习卷与详解",
  which: "打印内容",
  choices: { worksheet: "练习卷", solution: "详解", both: "两者" },
  preview: "预览",
  copy: "复制",
  print: "打印或存为 PDF",
  titles: { worksheet: (name) => `${name}：练习卷`, solution: (name) => `${name}：详解` },
  student: "姓名：____________________　日期：____________",
} satisfies typeof en;
