//! A tree in Graphviz's DOT language.

use super::Tree;

impl Tree {
    /// The tree for Graphviz. Goals are green, dead ends red, pruned nodes grey and cut ones dashed.
    #[must_use]
    pub fn to_dot(&self) -> String {
        let mut dot = String::from(
            "digraph search {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n",
        );
        if let Some(notice) = self.notice() {
            dot += &format!("  label=\"{notice}\";\n");
        }
        for (id, node) in self.nodes.iter().enumerate() {
            let label = node
                .label
                .lines()
                .map(|line| escape(&line))
                .collect::<Vec<_>>()
                .join("\\n");
            let (fill, outline, width) = node.kind.style();
            let dashed = if node.cut { ",dashed" } else { "" };
            dot += &format!(
                "  n{id} [label=\"{label}\", style=\"filled{dashed}\", fillcolor=\"{fill}\", \
                 color=\"{outline}\", penwidth={width}];\n"
            );
            if let Some(parent) = node.parent {
                dot += &format!("  n{parent} -> n{id};\n");
            }
        }
        dot + "}\n"
    }
}

/// Graphviz expands backslash codes and HTML entities even in plain labels.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
