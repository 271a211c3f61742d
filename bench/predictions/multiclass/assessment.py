from bench.predictions.multiclass.result import RuleAssessment as RuleAssessment
