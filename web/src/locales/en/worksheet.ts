export default {
  open: "Worksheet",
  title: "Worksheet and worked solution",
  which: "What to print",
  choices: { worksheet: "Worksheet", solution: "Solution", both: "Both" },
  preview: "Preview",
  copy: "Copy",
  print: "Print or save as PDF",
  titles: {
    worksheet: (name: string) => `${name}: worksheet`,
    solution: (name: string) => `${name}: worked solution`,
  },
  student: "Name: ____________________  Date: ____________",
};
