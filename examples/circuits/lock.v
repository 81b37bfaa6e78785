// A combination lock. It opens after the digits 2, 3, 1, and a wrong digit starts it again.
module lock(input clock, input [1:0] digit, output open);
    reg [1:0] matched = 0;
    wire [1:0] wanted = matched == 0 ? 2 : matched == 1 ? 3 : 1;
    always @(posedge clock) matched <= digit == wanted ? matched + 1 : 0;
    assign open = matched == 3;
endmodule
