# The menu's sections, in order, between "Start here" and "Reference". A page names one in its front matter.
metrics: {en: "Which metric?", ja: どの指標で測るか}
thresholds: {en: "Which threshold?", ja: しきい値をどう決めるか}
remedies: {en: "Which model or remedy?", ja: モデルと対策をどう選ぶか}
beyond: {en: "Several classes, and time", ja: 多クラスと時間の変化}
